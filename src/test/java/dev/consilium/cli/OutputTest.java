package dev.consilium.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.consilium.testing.Printed;
import dev.consilium.testing.WithProvider;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.util.List;
import org.apache.commons.io.output.BrokenOutputStream;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OutputTest extends WithProvider {
  private Printed onAFullDisk(String input, String... arguments) {
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Terminal terminal =
        new Terminal(
            new ByteArrayInputStream(input.getBytes(UTF_8)),
            new BrokenOutputStream(new IOException("No space left on device")),
            err,
            () -> false);
    return new Printed(Cli.run(List.of(arguments), environment, terminal), "", err.toString(UTF_8));
  }

  @ParameterizedTest
  @ValueSource(strings = {"--help", "--list-experts", "completion", "sessions --json"})
  void outputThatCannotBeWrittenIsAnError(String line) {
    Printed printed = onAFullDisk("", line.split(" ", -1));

    assertThat(printed.status()).isEqualTo(1);
    assertThat(printed.err()).containsOnlyOnce("No space left on device");
  }

  @ParameterizedTest
  @ValueSource(strings = {"-p Shard?", "ask Shard?"})
  void anAnswerThatWasPaidForCanBeHadBack(String line) {
    Printed printed = onAFullDisk("", line.split(" ", -1));
    String id = StringUtils.substringAfter(printed.err(), "consult export ").strip();

    assertThat(printed.status()).isEqualTo(1);
    assertThat(command("export", id).out()).contains("Shard?");
    assertThat(onAFullDisk("", "export", id).status()).isEqualTo(1);
  }

  @Test
  void aRoomThatCannotShowRepliesBuysNone() {
    command("ask", "Shard?");
    int calls = provider.asked().size();

    assertThat(onAFullDisk("@database more", "join", "chat/consult-1").status()).isEqualTo(1);
    assertThat(provider.asked()).hasSize(calls);
  }

  @Test
  @EnabledOnOs(value = OS.LINUX, disabledReason = "It needs /dev/full")
  void aFullDeviceIsReportedAndAReaderThatLeftIsNot() throws Exception {
    Process full = process("--help").redirectOutput(new File("/dev/full")).start();
    Process cut = process("--help").redirectError(ProcessBuilder.Redirect.PIPE).start();
    cut.getInputStream().close();

    assertThat(cut.getErrorStream()).isEmpty();
    assertThat(cut.waitFor()).isZero();
    assertThat(full.waitFor()).isEqualTo(1);
  }

  @Test
  void wideAndCombiningCharactersKeepColumnsStraight() {
    assertThat(
            Listings.columns(
                List.of(List.of("订单", "a"), List.of("orders", "b"), List.of("cafe\u0301", "c"))))
        .isEqualTo("  订单    a\n  orders  b\n  cafe\u0301    c");
  }
}
