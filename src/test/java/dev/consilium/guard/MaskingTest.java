package dev.consilium.guard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import dev.consilium.guard.SampleSet.Sample;
import dev.consilium.settings.Settings;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class MaskingTest {
  @TempDir Path home;

  private Guard guard(String key) {
    return new Guard(Settings.load(Map.of("CONSULT_HOME", "" + home, "OPENAI_API_KEY", key)));
  }

  static Stream<Sample> samples() {
    return Stream.of("secrets-first.txt", "diffs.txt", "places.txt", "harmless.txt")
        .flatMap(set -> SampleSet.read(set, 1).stream());
  }

  @ParameterizedTest
  @MethodSource("samples")
  void everySecretIsMaskedWholeAndNothingElseChanges(Sample sample) {
    Guard guard = guard("");
    for (String lineEnd : List.of("\n", "\r\n")) {
      String expected = sample.expected().replace("\n", lineEnd);
      assertThat(guard.mask(sample.name(), sample.text().replace("\n", lineEnd)).split("\n"))
          .containsExactly(expected.split("\n"));
      assertThat(guard.mask(sample.name(), expected)).isEqualTo(expected);
    }
  }

  @ParameterizedTest
  @MethodSource("samples")
  void colouredTextIsMaskedLikePlainText(Sample sample) {
    String coloured = sample.text().replaceAll("\\w+|[^\\w\\s]", "\033[1;32m$0\033[m\033[K");
    // Callers take any change for a masked credential.
    assertThat(guard("").mask(sample.name(), coloured))
        .isEqualTo(sample.expected().equals(sample.text()) ? coloured : sample.expected());
  }

  @Test
  void colourHidesNeitherAConfiguredKeyNorAPrivateOne() {
    assertThat(guard("abc12345").mask("Bad \033[31mabc\033[0m12345")).isEqualTo("Bad [redacted]");
    assertThat(guard("").isPrivateKey("\033[37m-----BEGIN " + "PRIVATE KEY-----\033[0m")).isTrue();
  }

  @Test
  void ofTheSecondSetOnlyWhatReadsAsProseIsMissed() {
    Guard guard = guard("");
    assertThat(SampleSet.read("secrets-second.txt", 1))
        .flatMap(sample -> sample.missed(guard.mask(sample.name(), sample.text())))
        .containsExactly(
            "handover.md: The wifi password is sunflower.",
            "handover.md: Use admin / Sunfl0wer9 to sign in to Grafana.");
  }

  @ParameterizedTest
  @ValueSource(strings = {"not-needed", "lm-studio", "sk-no-key-required", "anything", "10000000"})
  void aStandInForAKeyIsOrdinaryText(String standIn) {
    String text = "With " + standIn + ", is anything not-needed in lm-studio at 100000000 rows?";
    assertThat(guard(standIn).mask(text)).isEqualTo(text);
  }

  @Test
  void aConfiguredKeyIsMaskedButNotInsideALongerWord() {
    assertThat(guard("abc12345").mask("Bad abc12345 in commit 9fabc12345de"))
        .isEqualTo("Bad [redacted] in commit 9fabc12345de");
    assertThat(guard("purple-monkey-dish-washer").mask("Bad purple-monkey-dish-washer."))
        .isEqualTo("Bad [redacted].");
  }

  @Test
  void anyJumbleOfTheSamplesKeepsItsLines() {
    Guard guard = guard("");
    List<Sample> samples = samples().toList();
    Random random = new Random(7);
    for (int i = 0; i < 600; i++) {
      String text =
          random
              .ints(4, 0, samples.size())
              .mapToObj(n -> samples.get(n).text())
              .map(
                  whole ->
                      StringUtils.mid(whole, random.nextInt(whole.length()), random.nextInt(90)))
              .collect(Collectors.joining());
      String masked = guard.mask(samples.get(i % samples.size()).name(), text);
      assertThat(masked.lines().count()).as(text).isEqualTo(text.lines().count());
    }
  }

  /** Each piece sets off a rule that could read to the end of the text. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "password=",
        "password=$",
        "token:\n ",
        "secret: |\n",
        "password=\"\\",
        "key",
        "sk-",
        "://a:",
        "-----BEGIN PRIVATE KEY-----",
        "kind: Secret\ndata:\n",
        "kind: Secret data: {",
        "eyJ",
        "a,password,",
        "a,password\n",
        "curl -u ",
        "mysql ",
        "insert into t (password) values (",
        "```\n",
        "<password ",
        " ",
        "tokens=[",
        "key=<<A\n",
        "password=a(",
        "\033[1;",
        "@@ -1 +1 @@\n-password:\n+data:\n",
        "@@ -1 +1 @@ data:\n   a: b\n",
        "```diff\n+",
        "type: Opaque\n",
        "value=\"",
        "a=cookie:a=b; ",
        "jwt.sign("
      })
  void hostileTextTakesLinearTime(String piece) {
    String text = piece.repeat(60_000 / piece.length());
    for (String name : List.of("a.log", "secrets.yaml")) {
      assertTimeoutPreemptively(Duration.ofSeconds(10), () -> guard("").mask(name, text));
    }
  }
}
