package dev.consilium.desktop.shell;

import dev.consilium.desktop.kit.Links;
import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.kit.Overlays;
import dev.consilium.desktop.kit.Page;
import dev.consilium.desktop.kit.Views;
import dev.consilium.desktop.markdown.MarkdownView;
import dev.consilium.report.Snippet;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javafx.geometry.Orientation;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.Separator;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Finds words in everything that was said in one run or room, including what is not in view. */
final class FindSheet extends VBox {
  private static final int CONTEXT = 50;
  private static final int MOST_MATCHES = 500;

  private record Match(Page.Passage passage, String snippet, int occurrence) {}

  private final TextField words = new TextField();
  private final ListView<Match> matches = Views.styled(new ListView<>(), "plain-list");
  private final MarkdownView reader;

  private List<Page.Passage> passages = List.of();

  private FindSheet(Links links) {
    reader = Views.styled(new MarkdownView(links::follow), "reading");
    words.setId("find");
    words.setAccessibleText(Messages.get("menu.find"));
    words.textProperty().subscribe(this::search);
    words.setOnAction(
        _ ->
            matches
                .getSelectionModel()
                .select(
                    (matches.getSelectionModel().getSelectedIndex() + 1)
                        % Math.max(1, matches.getItems().size())));
    matches.setPlaceholder(Views.label(Messages.get("sidebar.noMatch"), "placeholder"));
    matches.setFixedCellSize(48);
    matches.setMinWidth(320);
    matches.setPrefWidth(320);
    matches.setCellFactory(
        _ ->
            new ListCell<>() {
              @Override
              protected void updateItem(@Nullable Match match, boolean empty) {
                super.updateItem(match, empty);
                setPrefWidth(0);
                setAccessibleText(
                    match == null ? null : match.passage().title() + ": " + match.snippet());
                setGraphic(
                    match == null
                        ? null
                        : Views.styled(
                            new VBox(
                                2,
                                Views.label(match.passage().title(), "footnote"),
                                new Label(match.snippet())),
                            "finding"));
              }
            });
    matches.getSelectionModel().selectedItemProperty().subscribe(this::read);
    HBox results = new HBox(matches, new Separator(Orientation.VERTICAL), reader);
    HBox.setHgrow(reader, Priority.ALWAYS);
    setVgrow(results, Priority.ALWAYS);
    getStyleClass().add("sheet-body");
    getChildren().addAll(words, results);
  }

  /** It opens at once, and searches when {@code source} has read the passages. */
  static FindSheet open(
      Overlays overlays, Links links, Consumer<Consumer<List<Page.Passage>>> source) {
    FindSheet sheet = new FindSheet(links);
    source.accept(
        read -> {
          sheet.passages = read;
          sheet.search();
        });
    overlays.open(Messages.get("menu.find"), sheet, 1000, 640, sheet.reader::dispose);
    sheet.words.requestFocus();
    return sheet;
  }

  private void search() {
    List<Match> found = new ArrayList<>();
    Pattern wanted = Occurrence.pattern(words.getText());
    for (Page.Passage passage : words.getText().isBlank() ? List.<Page.Passage>of() : passages) {
      String text = passage.markdown();
      Matcher place = wanted.matcher(text);
      for (int occurrence = 0; found.size() < MOST_MATCHES && place.find(); occurrence++) {
        String around =
            text.substring(
                wordBefore(text, place.start()), Math.min(text.length(), place.end() + CONTEXT));
        found.add(
            new Match(
                passage, StringUtils.normalizeSpace(around.replaceAll("[*`>#]", "")), occurrence));
      }
    }
    matches.getItems().setAll(found);
    matches.getSelectionModel().selectFirst();
  }

  /** A little before {@code place}, at the start of a word unless the script has no spaces. */
  private static int wordBefore(String text, int place) {
    int earliest = Math.max(0, place - CONTEXT / 3);
    return earliest == 0 ? 0 : Math.max(earliest, text.indexOf(' ', earliest, place) + 1);
  }

  private void read(@Nullable Match match) {
    reader.reset(match == null ? "" : match.passage().markdown());
    if (match != null) {
      matches.scrollTo(Math.max(0, matches.getSelectionModel().getSelectedIndex() - 4));
      reader.highlight(words.getText(), match.occurrence());
    }
  }

  /** Opens on a search's match, with its passage first. It stays shut if no passage has it. */
  static void openAt(Overlays overlays, Links links, List<Page.Passage> passages, Snippet match) {
    for (Page.Passage passage : passages) {
      Occurrence place = Occurrence.of(match, passage.markdown()).orElse(null);
      if (place != null) {
        FindSheet sheet =
            open(
                overlays,
                links,
                use ->
                    use.accept(
                        Stream.concat(Stream.of(passage), passages.stream()).distinct().toList()));
        sheet.words.setText(place.words());
        sheet.matches.getSelectionModel().select(place.number());
        Views.flag(sheet.reader, "match", true);
        return;
      }
    }
  }
}
