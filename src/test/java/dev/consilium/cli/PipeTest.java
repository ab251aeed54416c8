package dev.consilium.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.consilium.testing.FakeProvider;
import dev.consilium.testing.Printed;
import dev.consilium.testing.Samples;
import dev.consilium.testing.WithProvider;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.input.InfiniteCircularInputStream;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

class PipeTest extends WithProvider {
  private Printed piped(String input, String... arguments) {
    return Printed.by(environment, input, ArrayUtils.addAll(arguments, "-p", "Safe to merge?"));
  }

  private Printed piped(InputStream input) {
    return Printed.by(environment, input, "-p", "Safe to merge?", "--json");
  }

  /** Starts {@code script}, in which {@code "$@"} is a dry run. Its input is an open pipe. */
  private Process shell(String script) throws IOException {
    ProcessBuilder builder = process("-p", "Safe to merge?", "--dry-run");
    builder.command().addAll(0, List.of("/bin/bash", "--norc", "-c", script, "bash"));
    return builder.redirectInput(ProcessBuilder.Redirect.PIPE).redirectErrorStream(true).start();
  }

  private static String output(Process process) throws IOException {
    return new String(process.getInputStream().readAllBytes(), UTF_8);
  }

  @Test
  void pipedTextIsAnnouncedGuardedAndSent() throws IOException {
    String key = FakeProvider.KEYS.get("anthropic");
    Printed printed = piped("+drop table carts\n+key " + key + "\n");

    assertThat(printed.err()).contains("Attached: stdin", "masked");
    assertThat(provider.asked().getFirst().prompt()).contains("+drop table").doesNotContain(key);
    assertThat(Samples.holding(home, key)).isEmpty();
  }

  @Test
  void aLaterPipeJoinsTheFirstAndARepeatedOneIsNotDoubled() {
    piped("+first change", "--memory-session", "review");
    piped("+second change", "--memory-session", "review");
    Printed third = piped("+second change", "--memory-session", "review", "--json", "-a", "-");

    assertThat(third.json().path("attachments").findValuesAsText("name"))
        .containsExactly("stdin", "stdin-2");
    assertThat(provider.asked("analysis").getLast().prompt())
        .contains("+first change", "+second change");
  }

  @Test
  void aPipeMayHoldWhateverAFileMay() throws IOException {
    for (Path file :
        List.of(Samples.png(files.resolve("a.png")), Samples.pdf(files.resolve("a.pdf"), "Plan"))) {
      Printed printed = piped(new ByteArrayInputStream(Files.readAllBytes(file)));
      assertThat(printed.json().at("/attachments/0/kind").asText())
          .isEqualTo(file.endsWith("a.png") ? "image" : "pdf");
    }
  }

  @Test
  void whatAFileMayNotHoldIsRefusedBeforeAnyCall() {
    assertThat(piped(new InfiniteCircularInputStream("y\n".getBytes(UTF_8))).err())
        .contains("stdin", "limit of 50 MB");
    assertThat(piped("\1\2\3\4").err()).contains("stdin", "unsupported");
    assertThat(piped("", "-a", "-").err()).contains("stdin is empty");
    assertThat(Printed.by(environment, "Why?", "-p", "-", "-a", "-").err()).contains("only once");
    assertThat(provider.asked()).isEmpty();
  }

  @Test
  void aBlankPipeIsNoAttachment() {
    Printed printed = piped("\n", "--dry-run");

    assertThat(printed.status()).isZero();
    assertThat(printed.out() + printed.err()).doesNotContain("stdin", "input");
  }

  @Test
  void askPutsPipedTextInTheQuestion() {
    Printed printed = Printed.by(environment, "+drop table carts", "ask", "@database", "safe?");

    assertThat(printed.err()).contains("added to the question");
    assertThat(provider.asked().getFirst().prompt()).contains("safe?\n\n+drop table carts");
  }

  @Test
  @DisabledOnOs(
      value = OS.WINDOWS,
      disabledReason = "Java cannot open the /dev/fd path of a <(...)")
  void aSilentPipeIsPassedOverButANamedOneIsAwaited() throws IOException {
    Process silent = shell("exec \"$@\"");
    Process named = shell("exec \"$@\" -a - <(echo +substituted)");

    assertThat(output(silent)).contains("passed over", "Estimate").doesNotContain("Attached");
    try (var late = named.outputWriter()) {
      late.write("+late change");
    }
    assertThat(output(named)).contains("Attached: stdin", "Attached: pipe");
  }

  @Test
  @EnabledOnOs(value = OS.LINUX, disabledReason = "It is /dev/stdin that shows what the input is")
  void aClosedInputIsNoAttachment() throws IOException {
    assertThat(output(shell("\"$@\" <&-"))).contains("Estimate").doesNotContain("stdin");
  }

  @Test
  void aNameThatTheSystemForbidsIsBadInput() {
    Printed printed = command("ask", "Safe?", "-a", "a\0b");

    assertThat(printed.status()).isEqualTo(2);
    assertThat(printed.err()).contains("cannot be a path");
  }

  @Test
  void aRoomReadsPipedLinesAsWindowsSavesThem() {
    command("ask", "Shard?");
    Printed.by(environment, "\uFEFF@security und Zölle?\r\n", "join", "chat/consult-1");

    assertThat(provider.asked().getLast().prompt()).contains("und Zölle?").doesNotContain("\uFEFF");
  }

  @Test
  @EnabledOnOs(value = OS.LINUX, disabledReason = "It is /dev/stdin that shows what the input is")
  void aRedirectedFileIsAttachedUnlessItHoldsCredentials() throws IOException {
    environment.put("DIFF", "" + Files.writeString(files.resolve("pr.diff"), "+index"));
    environment.put("KEYS", "" + Files.writeString(files.resolve(".env"), "A=1"));

    assertThat(output(shell("\"$@\" <\"$DIFF\"; \"$@\" <\"$KEYS\"")))
        .containsOnlyOnce("Attached: stdin")
        .contains("is a credential file");
  }
}
