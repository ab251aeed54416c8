package dev.consilium.desktop;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ResourceBundle;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;

class MessagesTest {
  @Test
  void everyKeyIsUsedAndEveryUsedKeyExists() throws IOException {
    Pattern use = Pattern.compile("(?:Messages\\.get\\(\\s*\"|=\"%)([a-z]+(?:\\.\\w+)+)\"");
    Set<String> used = new TreeSet<>();
    for (File file :
        FileUtils.listFiles(new File("src/main"), new String[] {"java", "fxml"}, true)) {
      use.matcher(Files.readString(file.toPath())).results().forEach(key -> used.add(key.group(1)));
    }
    assertThat(ResourceBundle.getBundle("dev.consilium.desktop.messages").keySet())
        .containsExactlyInAnyOrderElementsOf(used);
  }
}
