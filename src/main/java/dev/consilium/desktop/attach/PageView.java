package dev.consilium.desktop.attach;

import dev.consilium.attachments.Highlight;
import dev.consilium.desktop.kit.Views;
import java.util.List;
import javafx.application.Platform;
import javafx.scene.Group;
import javafx.scene.control.ScrollPane;
import javafx.scene.image.Image;
import javafx.scene.image.ImageView;
import javafx.scene.layout.StackPane;
import javafx.scene.shape.Rectangle;
import javafx.scene.transform.Scale;

/** A page or a picture, as wide as there is room for. It opens scrolled to what is highlighted. */
final class PageView extends ScrollPane {
  private static final double MARGINS = 60;

  private final ImageView picture;
  private final List<Highlight> highlights;
  private boolean isScrolled;

  PageView(Image image, List<Highlight> highlights) {
    this.highlights = highlights;
    picture = new ImageView(image);
    Group page = new Group(picture);
    for (Highlight each : highlights) {
      page.getChildren()
          .add(
              Views.styled(
                  new Rectangle(
                      each.x() * image.getWidth(),
                      each.y() * image.getHeight(),
                      each.width() * image.getWidth(),
                      each.height() * image.getHeight()),
                  "page-highlight"));
    }
    Scale fit = new Scale();
    fit.xProperty()
        .bind(
            widthProperty()
                .map(
                    width ->
                        Math.clamp((width.doubleValue() - MARGINS) / image.getWidth(), 0.01, 1)));
    fit.yProperty().bind(fit.xProperty());
    page.getTransforms().add(fit);
    setContent(Views.styled(new StackPane(new Group(page)), "sheet-body"));
    setFitToWidth(true);
    setFitToHeight(true);
  }

  @Override
  protected void layoutChildren() {
    super.layoutChildren();
    if (!isScrolled && !highlights.isEmpty() && getHeight() > 0) {
      isScrolled = true;
      // The page's size follows this view's, so it is known only after this pass.
      Platform.runLater(this::scrollToHighlight);
    }
  }

  /** Its first line goes a third of the way down the view. */
  private void scrollToHighlight() {
    layout();
    double view = getViewportBounds().getHeight();
    double hidden = getContent().getLayoutBounds().getHeight() - view;
    double top = highlights.getFirst().y() * picture.getParent().getBoundsInParent().getHeight();
    setVvalue(hidden <= 0 ? 0 : Math.clamp((top - view / 3) / hidden, 0, 1));
  }
}
