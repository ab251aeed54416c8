package dev.consilium.desktop.attach;

import dev.consilium.attachments.Attachment;
import dev.consilium.attachments.Attachments;
import dev.consilium.attachments.Citation;
import dev.consilium.desktop.kit.Background;
import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.kit.Overlays;
import dev.consilium.desktop.kit.Views;
import dev.consilium.repository.Codebase;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** Shows stored attachments, as chips and in a sheet. */
public record Previews(Supplier<Attachments> stored, Background background, Overlays overlays) {
  /** With no {@code onRemove} it has no cross. */
  public Node chip(Attachment attachment, @Nullable Runnable onRemove) {
    return new AttachmentChip(this, attachment, onRemove);
  }

  void open(Attachment attachment) {
    open(attachment, 1, "", "");
  }

  /**
   * Opens at what is cited, and highlights it if it was found. {@code caption} is shown beneath.
   */
  public void open(Attachment attachment, Citation citation, String caption) {
    open(
        attachment,
        citation.place(),
        caption,
        citation.check() == Citation.Check.FOUND ? citation.quotation() : "");
  }

  private void open(Attachment attachment, int place, String caption, String quotation) {
    overlays.open(
        attachment.name(),
        new Preview(this, attachment, place, caption, quotation),
        900,
        900,
        () -> {});
  }

  /** A run's repository, with no way to change it. */
  public static Node chip(Codebase codebase, Runnable onOpen) {
    Button open = Views.button("", onOpen, "option", "chip-open");
    open.setGraphic(
        Views.styled(
            new HBox(
                Views.styled(
                    new StackPane(
                        new FontIcon(
                            codebase.commit().isEmpty() ? Feather.FOLDER : Feather.GIT_BRANCH)),
                    "thumbnail"),
                new VBox(
                    Views.label(codebase.title(), "entry-title"),
                    Views.label(RepositoryViewModel.size(codebase), "footnote"))),
            "row"));
    open.setId("readFrom");
    Views.describe(open, Messages.get("research.title"));
    return Views.styled(new HBox(open), "chip");
  }

  /** Opens lines of a repository's file. {@code caption} may be empty. */
  public void open(String file, Listing listing, String caption, String version) {
    ListingView lines = new ListingView();
    lines.show(listing);
    VBox footer = Views.styled(new VBox(3), "sheet-footer");
    footer.setMinHeight(Region.USE_PREF_SIZE);
    Stream.of(caption, version)
        .filter(text -> !text.isEmpty())
        .forEach(text -> footer.getChildren().add(Views.wrapped(text, "quiet")));
    VBox.setVgrow(lines, Priority.ALWAYS);
    overlays.open(
        StringUtils.abbreviateMiddle(file, "…", 96),
        new VBox(lines, footer),
        900,
        Math.min(900, 150 + ListingView.LINE_HEIGHT * listing.rows().size()),
        () -> {});
  }
}
