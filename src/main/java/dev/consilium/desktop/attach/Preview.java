package dev.consilium.desktop.attach;

import atlantafx.base.controls.Spacer;
import dev.consilium.attachments.Attachment;
import dev.consilium.attachments.Attachments;
import dev.consilium.attachments.Highlight;
import dev.consilium.desktop.kit.Latest;
import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.kit.Views;
import java.io.ByteArrayInputStream;
import java.util.List;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.image.Image;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import org.apache.commons.lang3.StringUtils;
import org.kordamp.ikonli.feather.Feather;

/** An attachment as the experts get it, a page at a time. */
final class Preview extends BorderPane {
  private static final int PAGE_PIXELS = 1400;

  private record Page(Image image, List<Highlight> highlights) {}

  private final Previews previews;
  private final Attachment attachment;
  private final Label position = Views.label("", "quiet");
  private final Button earlier =
      Views.iconButton(Feather.CHEVRON_LEFT, Messages.get("preview.earlier"), () -> turn(-1));
  private final Button later =
      Views.iconButton(Feather.CHEVRON_RIGHT, Messages.get("preview.later"), () -> turn(1));
  private final Latest<Page> loading = new Latest<>();
  private final int cited;
  private final String quotation;
  private int page;

  Preview(Previews previews, Attachment attachment, int place, String caption, String quotation) {
    this.quotation = quotation;
    cited = place;
    this.previews = previews;
    this.attachment = attachment;
    setMinHeight(0);
    setId("preview");
    HBox bar =
        Views.styled(
            new HBox(
                Views.label(StringUtils.defaultIfEmpty(caption, attachment.summary()), "quiet"),
                new Spacer()),
            "row",
            "sheet-footer");
    setBottom(bar);
    if (attachment.kind() == Attachment.Kind.TEXT) {
      showText(caption.isEmpty() ? 0 : place);
    } else {
      position.setMinWidth(USE_PREF_SIZE);
      bar.getChildren().addAll(earlier, position, later);
      turn(place);
    }
  }

  private void showText(int line) {
    ListingView lines = new ListingView();
    setCenter(lines);
    previews
        .background()
        .fetch(
            () -> Listing.of(previews.stored().get().lines(attachment), line, line), lines::show);
  }

  private void turn(int pages) {
    int wanted = page + pages;
    int count =
        attachment.kind() == Attachment.Kind.PDF
            ? attachment.pages()
            : attachment.pictures().size();
    page = wanted;
    position.setText(Messages.get("graph.count", page, count));
    earlier.setDisable(page == 1);
    later.setDisable(page == count);
    loading.fetch(
        () -> read(wanted),
        read -> setCenter(new PageView(read.image(), read.highlights())),
        previews.background().notices());
  }

  private Page read(int number) {
    Attachments stored = previews.stored().get();
    boolean mayBeQuoted = number == cited || number == cited + 1;
    return new Page(
        new Image(new ByteArrayInputStream(stored.picture(attachment, number, PAGE_PIXELS))),
        stored.highlights(attachment, cited, mayBeQuoted ? quotation : "").stream()
            .filter(highlight -> highlight.page() == number)
            .toList());
  }
}
