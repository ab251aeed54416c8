package dev.consilium.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.consilium.models.Connections;
import dev.consilium.support.InputException;
import java.io.File;
import java.io.IOException;
import java.lang.reflect.Field;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.SystemUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SettingsTest {
  @TempDir Path home;

  private Settings load() {
    return Settings.load(Map.of("CONSULT_HOME", home.toString()));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "GOOGLE_API_KEY=abc", "export GOOGLE_API_KEY=abc", "GOOGLE_API_KEY=\"abc\"",
            "GOOGLE_API_KEY='abc' # it's mine",
        "  GOOGLE_API_KEY = abc   # work", "GOOGLE_API_KEY=\"abc\"  \r\nOTHER=1\r\n",
            "\uFEFFGOOGLE_API_KEY=abc", "GEMINI_API_KEY=abc",
        "BROKEN=\"never closed\nGOOGLE_API_KEY=abc",
            "# café\nnot a setting\nGOOGLE_API_KEY=old\nGOOGLE_API_KEY=abc",
            "GOOGLE_API_KEY=\nGEMINI_API_KEY=abc"
      })
  void readsTheFileAsPeopleWriteIt(String text) throws IOException {
    Files.writeString(home.resolve(".env"), text);
    assertThat(load().find(Connections.KNOWN.named("google").keySetting())).contains("abc");
  }

  @Test
  void readsWhatPowerShellWrites() throws IOException {
    Files.writeString(home.resolve(".env"), "\uFEFFKEY=abc\r\n", StandardCharsets.UTF_16LE);
    assertThat(load().variable("KEY")).contains("abc");
  }

  @Test
  void savingKeepsOtherLinesAndIsPrivate() throws IOException {
    Path file =
        Files.writeString(
            home.resolve(".env"), "# mine\nexport A=1 # why\nOTHER = 'x y'\nB=2\nA=3\n");
    load().save(Map.of("A", "new", "B", "", "PATH_TO", "C:\\My Models\\#1.gguf"));

    assertThat(file)
        .hasContent(
            "# mine\nexport A=new # why\nOTHER = 'x y'\nPATH_TO='C:\\My Models\\#1.gguf'\n");
    assertThat(load().variable("PATH_TO")).contains("C:\\My Models\\#1.gguf");
    if (SystemUtils.IS_OS_UNIX) {
      assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
          .isEqualTo("rw-------");
    }
  }

  @Test
  void allHoldsEveryDeclaredSetting() throws IllegalAccessException {
    List<Object> declared = new ArrayList<>();
    for (Field field : Setting.class.getFields()) {
      if (field.getType() == Setting.class) {
        declared.add(field.get(null));
      }
    }
    assertThat(declared).isNotEmpty().containsExactlyInAnyOrderElementsOf(Setting.ALL);
  }

  @Test
  void everySettingIsDocumented() throws IOException {
    List<String> words = new ArrayList<>();
    for (File page : FileUtils.listFiles(new File("docs"), new String[] {"md"}, true)) {
      words.addAll(List.of(Files.readString(page.toPath()).split("\\W+")));
    }
    assertThat(Setting.ALL.stream().flatMap(setting -> setting.names().stream()))
        .filteredOn(name -> !words.contains(name))
        .as("settings that no page in docs names")
        .isEmpty();
  }

  @Test
  void aValueCannotAddALine() {
    assertThatThrownBy(() -> load().save(Map.of("A", "x\nOPENAI_BASE_URL=elsewhere")))
        .isInstanceOf(InputException.class);
    assertThat(home.resolve(".env")).doesNotExist();
  }
}
