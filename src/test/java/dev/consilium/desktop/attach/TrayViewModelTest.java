package dev.consilium.desktop.attach;

import static org.assertj.core.api.Assertions.assertThat;

import dev.consilium.attachments.Attachment;
import dev.consilium.desktop.WithDrafts;
import dev.consilium.desktop.drafts.Drafts;
import dev.consilium.run.Material;
import dev.consilium.testing.Samples;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class TrayViewModelTest extends WithDrafts {
  private TrayViewModel tray;

  @BeforeEach
  void open() {
    Drafts drafts = drafts();
    tray =
        read(
            () ->
                new TrayViewModel(
                    consilium()::hold, consilium().repositories(), drafts, background));
  }

  private void readAll(Runnable action) {
    ui(action);
    eventually(() -> !tray.busy().get());
  }

  private void add(Path... paths) {
    readAll(() -> tray.add(List.of(paths)));
  }

  private TrayViewModel.Contents contents() {
    return read(tray.contents()::getValue);
  }

  private List<String> names() {
    return contents().shown().stream().map(Attachment::name).toList();
  }

  @Test
  void aBadFileIsNamedAndKeepsNoOtherOut() throws IOException {
    add(write(".env", "A=1"), write("db.yaml", "url: postgres://shop:hunter2hunter2@db/shop"));
    assertThat(names()).containsExactly("db.yaml");
    assertThat(contents().notes()).contains("masked");
    assertThat(read(tray.error()::get)).contains(".env is a credential file");

    add(write("notes.txt", "Fine."));
    assertThat(read(tray.error()::get)).isEmpty();
  }

  @Test
  void aLockedFileIsNamedAsRefusedUntilItsPasswordIsRight() throws Exception {
    add(Samples.locked(Samples.pdf(files.resolve("locked.pdf"), "Inside"), "pw"));
    assertThat(read(tray.passwordRequest()::getValue).title()).isEqualTo("Password for locked.pdf");

    readAll(() -> tray.passwordRequest().getValue().answer().accept("wrong"));
    assertThat(read(tray.passwordRequest()::getValue).title()).contains("does not open");
    assertThat(read(tray.error()::get)).containsOnlyOnce("locked.pdf needs its password");

    readAll(() -> tray.passwordRequest().getValue().answer().accept("pw"));
    assertThat(names()).containsExactly("locked.pdf");
    assertThat(read(tray.error()::get)).isEmpty();
  }

  @Test
  void aFileGoesToTheDraftThatItWasDroppedOn() throws IOException {
    Path file = write("notes.txt", "Fine.");
    readAll(
        () -> {
          tray.add(List.of(file));
          tray.show("another", Material.NONE);
        });
    assertThat(names()).isEmpty();

    ui(() -> tray.show(Drafts.NEW, Material.NONE));
    assertThat(names()).containsExactly("notes.txt");
  }

  @Test
  void manyFilesAreFoldedAndAllOfThemCanBeLeftOut() throws IOException {
    for (int n = 1; n <= 7; n++) {
      write("app/" + n + ".txt", "File " + n);
    }
    add(files.resolve("app"));
    assertThat(names()).hasSize(5);
    assertThat(contents().hidden()).isEqualTo(2);
    ui(tray::leaveAllOut);
    assertThat(names()).isEmpty();

    add(files.resolve("app"));
    ui(tray::expand);
    assertThat(names()).hasSize(7);
    assertThat(contents().areMany()).isTrue();
  }

  @Test
  void anAttachmentRemovedFromAFollowUpStaysRemovedAfterARestart() throws IOException {
    List<Attachment> inherited =
        consilium()
            .attachments()
            .read(write("private.txt", "For the first turn."), write("public.txt", "For all."))
            .attachments();
    ui(() -> tray.show("session", new Material("", "", inherited)));
    ui(() -> tray.leaveOut(List.of(inherited.getFirst())));
    closeDrafts();

    open();
    ui(() -> tray.show("session", new Material("", "", inherited)));
    assertThat(names()).containsExactly("public.txt");
  }
}
