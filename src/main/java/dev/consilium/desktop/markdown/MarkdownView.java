package dev.consilium.desktop.markdown;

import static java.util.stream.Collectors.joining;

import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.kit.Scroller;
import dev.consilium.desktop.kit.Views;
import dev.consilium.desktop.kit.Wrapping;
import dev.consilium.support.Markdown;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.DoubleSupplier;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import javafx.application.Platform;
import javafx.beans.value.ObservableValue;
import javafx.geometry.BoundingBox;
import javafx.geometry.Bounds;
import javafx.geometry.Pos;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.MenuItem;
import javafx.scene.control.ScrollPane;
import javafx.scene.input.ContextMenuEvent;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import org.fxmisc.flowless.VirtualizedScrollPane;
import org.jspecify.annotations.Nullable;

/** Rendered, selectable Markdown that can grow as it streams. It loads nothing and runs nothing. */
public final class MarkdownView extends StackPane implements Wrapping {
  private static final int MARGINS = 56;
  private static final int WIDTH_STEP = 24;
  private static final int CONTEXT = 120;

  private final MarkdownArea area = new MarkdownArea();
  private final ReaderScroll scroll = new ReaderScroll(area, this);
  private final PieceReader reader;
  private final Runnable unrolling;
  private final @Nullable FullHeight whole;
  private final List<MenuItem> offers = new ArrayList<>();
  private List<Piece> pieces = List.of();
  private List<Part> parts = List.of();
  private int tableWidth = 600;

  public MarkdownView(Consumer<String> onLink) {
    this(onLink, UnaryOperator.identity());
  }

  /** {@code addLinks} rewrites the Markdown just before it is drawn. */
  public MarkdownView(Consumer<String> onLink, UnaryOperator<String> addLinks) {
    this(onLink, addLinks, true);
  }

  /** One that is as tall as its text, for a {@link Scroller}. */
  public static MarkdownView flowing(Consumer<String> onLink, UnaryOperator<String> addLinks) {
    return Views.styled(new MarkdownView(onLink, addLinks, false), "flowing");
  }

  private MarkdownView(Consumer<String> onLink, UnaryOperator<String> addLinks, boolean scrolls) {
    reader = new PieceReader(addLinks);
    whole = scrolls ? null : new FullHeight(area);
    getStyleClass().add("markdown");
    setMinSize(0, scrolls ? 0 : USE_PREF_SIZE);
    Region text =
        whole != null
            ? whole
            : new VirtualizedScrollPane<>(
                area, ScrollPane.ScrollBarPolicy.NEVER, ScrollPane.ScrollBarPolicy.AS_NEEDED);
    setAlignment(text, Pos.TOP_LEFT);
    unrolling = whole != null ? whole::unroll : new Unrolling(text, this)::begin;
    getChildren().addAll(text, new CodeCopier(area, this).button());
    area.addEventFilter(
        ContextMenuEvent.CONTEXT_MENU_REQUESTED,
        _ -> {
          if (area.getContextMenu() == null) {
            area.setContextMenu(
                new ContextMenu(
                    Views.item(Messages.get("action.copy"), area::copy),
                    Views.item(Messages.get("markdown.selectAll"), area::selectAll),
                    Views.item(Messages.get("markdown.copySource"), () -> Views.copy(source()))));
            area.getContextMenu().getItems().addAll(0, offers);
          }
        });
    area.addEventHandler(
        MouseEvent.MOUSE_CLICKED,
        click -> {
          String link = area.linkAt(click.getX(), click.getY());
          if (click.getButton() == MouseButton.PRIMARY
              && click.isStillSincePress()
              && !link.isEmpty()) {
            onLink.accept(link);
          }
        });
    area.addEventFilter(KeyEvent.KEY_PRESSED, key -> walkLinks(key, onLink));
    Views.letTabLeave(area);
    widthProperty()
        .addListener((_, _, width) -> Platform.runLater(() -> fitTables(width.intValue())));
  }

  /** Parses {@code markdown} on the caller's thread, so that showing it next is quick. */
  public void prepare(String markdown) {
    var _ = reader.read(List.of(new Piece.Prose(markdown)));
  }

  /** Shows {@code markdown}, leaving the scroll position where it is. */
  public void setText(String markdown) {
    show(List.of(new Piece.Prose(markdown)));
  }

  /** As {@link #setText}, for a document with tracked changes or folds. */
  public void show(List<Piece> next) {
    if (!next.equals(pieces)) {
      parts = reader.read(next);
      pieces = next;
      draw();
    }
  }

  /** The Markdown that it shows. */
  public String source() {
    return Markdown.join(
        pieces.stream()
            .map(
                piece ->
                    switch (piece) {
                      case Piece.Prose prose -> prose.markdown();
                      case Piece.Tracked tracked -> tracked.after();
                      case Piece.Note _, Piece.Fold _ -> "";
                    }));
  }

  /** As {@link #setText}, and keeps the end in view until the reader scrolls or selects. */
  public void stream(String markdown) {
    List<Line> before = area.lines();
    setText(markdown);
    if (!before.equals(area.lines())) {
      scroll.followEnd();
    }
  }

  /** Starts a different document, from its top. */
  public void reset(String markdown) {
    // Quicker than finding what two documents have in common.
    area.show(List.of());
    pieces = List.of();
    setText(markdown);
    toTop();
  }

  /** Call before a whole new text that nobody asked for, so that no one pulse has to build it. */
  public void unroll() {
    unrolling.run();
  }

  public void toTop() {
    scroll.takeBack();
    area.deselect();
    area.showParagraphAtTop(0);
  }

  /** Selects one occurrence of {@code words}, counting from 0, and scrolls to it. */
  public void highlight(String words, int occurrence) {
    Pattern.compile(words, Pattern.LITERAL | Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE)
        .matcher(area.getText())
        .results()
        .limit(occurrence + 1L)
        .reduce((_, later) -> later)
        .ifPresent(
            found -> {
              area.selectRange(found.start(), found.end());
              if (whole == null) {
                area.showParagraphAtTop(Math.max(0, area.getCurrentParagraph() - 3));
              }
              bringSelection();
            });
  }

  private void bringSelection() {
    if (whole != null) {
      whole.complete();
      Scroller.around(this)
          .ifPresent(
              page ->
                  page.bring(
                      this,
                      () ->
                          area.boundsOf(
                                  area.getSelection().getStart(), area.getSelection().getEnd())
                              .<Bounds>map(
                                  at ->
                                      new BoundingBox(
                                          0,
                                          at.getMinY() - CONTEXT,
                                          1,
                                          at.getHeight() + 2 * CONTEXT))
                              .orElseGet(this::getLayoutBounds)));
    }
  }

  /** Offers {@code action} for whatever is selected, beside it and in the context menu. */
  public void offerForSelection(String text, Consumer<String> action) {
    SelectionOffer offer = new SelectionOffer(area, text, action);
    getChildren().add(offer);
    MenuItem item = Views.item(text, offer::fire);
    area.selectionProperty().subscribe(range -> item.setDisable(range.getLength() == 0));
    offers.add(item);
  }

  /** Shows no more of a flowing text than {@code height}. The result says whether it has more. */
  public ObservableValue<Boolean> limit(double height) {
    Objects.requireNonNull(whole).limit(height);
    return whole.cut();
  }

  @Override
  public DoubleSupplier wordsAt(double depth) {
    return Objects.requireNonNull(whole).wordsAt(depth);
  }

  /** Takes the scroll position back from the reader. */
  public void followAgain() {
    scroll.takeBack();
  }

  public boolean isEmpty() {
    return area.lines().isEmpty();
  }

  public boolean isBeingRead() {
    return scroll.isHeld();
  }

  /** {@code markdown} as a reader would see it. */
  public static String plain(String markdown) {
    return Parts.of(markdown).stream().map(Part::text).collect(joining("\n"));
  }

  /** The text as the reader sees it. */
  public String plainText() {
    return area.getText();
  }

  /** RichTextFX keeps a removed area alive unless it is told. */
  public void dispose() {
    area.dispose();
  }

  private void fitTables(int width) {
    int rounded = (width - (whole == null ? MARGINS : 0)) / WIDTH_STEP * WIDTH_STEP;
    if (rounded != tableWidth) {
      tableWidth = rounded;
      if (parts.stream().anyMatch(part -> part.style().equals(Part.TABLE))) {
        draw();
      }
    }
  }

  private void draw() {
    area.show(MarkdownLayout.lines(parts, tableWidth));
    if (whole != null) {
      whole.changed();
    }
  }

  /** Left and Right step through the links, and Enter follows the one that is selected. */
  private void walkLinks(KeyEvent key, Consumer<String> onLink) {
    if (key.getCode() == KeyCode.ENTER && !area.selectedLink().isEmpty()) {
      onLink.accept(area.selectedLink());
      key.consume();
    } else if ((key.getCode() == KeyCode.LEFT || key.getCode() == KeyCode.RIGHT)
        && !key.isShiftDown()) {
      area.selectLink(key.getCode() == KeyCode.RIGHT);
      bringSelection();
      key.consume();
    }
  }
}
