package dev.consilium.desktop.attach;

import atlantafx.base.controls.Spacer;
import dev.consilium.attachments.Attachment;
import dev.consilium.desktop.kit.Latest;
import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.kit.Views;
import java.io.ByteArrayInputStream;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.image.Image;
import javafx.scene.image.ImageView;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import org.apache.commons.lang3.StringUtils;
import org.kordamp.ikonli.feather.Feather;

/** An attachment as the experts get it, a page at a time. */
final class Preview extends BorderPane {
  private static final int PAGE_PIXELS = 1400;

  private final Previews previews;
  private final Attachment attachment;
  private final Label position = Views.label("", "quiet");
  private final Button earlier =
      Views.iconButton(Feather.CHEVRON_LEFT, Messages.get("preview.earlier"), () -> turn(-1));
  private final Button later =
      Views.iconButton(Feather.CHEVRON_RIGHT, Messages.get("preview.later"), () -> turn(1));
  private final Latest<Image> loading = new Latest<>();
  private int page;

  Preview(Previews previews, Attachment attachment, int place, String quotation) {
    this.previews = previews;
    this.attachment = attachment;
    setMinHeight(0);
    setId("preview");
    HBox bar =
        Views.styled(
            new HBox(
                Views.label(StringUtils.defaultIfEmpty(quotation, attachment.summary()), "quiet"),
                new Spacer()),
            "row",
            "sheet-footer");
    setBottom(bar);
    if (attachment.kind() == Attachment.Kind.TEXT) {
      showText(quotation.isEmpty() ? 0 : place);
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
        () ->
            new Image(
                new ByteArrayInputStream(
                    previews.stored().get().picture(attachment, wanted, PAGE_PIXELS))),
        this::showPicture,
        previews.background().notices());
  }

  private void showPicture(Image image) {
    ImageView view = new ImageView(image);
    view.setPreserveRatio(true);
    view.fitWidthProperty()
        .bind(widthProperty().map(width -> Math.min(image.getWidth(), width.doubleValue() - 48)));
    ScrollPane scroll = new ScrollPane(Views.styled(new StackPane(view), "sheet-body"));
    scroll.setFitToWidth(true);
    scroll.setFitToHeight(true);
    setCenter(scroll);
  }
}
