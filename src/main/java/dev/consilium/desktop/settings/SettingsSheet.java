package dev.consilium.desktop.settings;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.consilium.desktop.kit.Desk;
import dev.consilium.desktop.kit.Form;
import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.kit.Unsaved;
import dev.consilium.desktop.kit.Views;
import dev.consilium.experts.Expert;
import dev.consilium.models.Connection;
import dev.consilium.models.Connections;
import dev.consilium.settings.Setting;
import dev.consilium.settings.Settings;
import dev.consilium.support.Json;
import dev.consilium.support.Words;
import java.io.File;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executors;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import javafx.fxml.FXML;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.PasswordField;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.ToggleGroup;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** Everything in {@code .env} that has a control. Only what was changed is written. */
public final class SettingsSheet extends VBox {

  @FXML private ToggleGroup pages;
  @FXML private HBox tabs;
  @FXML private ScrollPane page;
  @FXML private HBox footer;
  @FXML private Label problem;

  private final Desk desk;
  private final Settings settings;
  private final Runnable onSaved;
  private final Unsaved unsaved;
  private final List<SettingField> fields = new ArrayList<>();
  private final ObservableList<String> everyModel = FXCollections.observableArrayList();

  private SettingsSheet(Desk desk, Runnable onSaved) {
    this.desk = desk;
    this.onSaved = onSaved;
    settings = desk.consilium().setup().settings().reloaded();
    unsaved = desk.unsaved("settings");
    Views.load(this);
    footer.getChildren().addFirst(unsaved.reminder());
    Views.keepOneSelected(pages);
    addPage(Messages.get("settings.providers"), providers());
    addPage(Messages.get("settings.seats"), seats());
    addPage(Messages.get("settings.limits"), limits());
    addPage(Messages.get("settings.mcp"), mcp());
    addPage(Messages.get("settings.general"), general());
    // Last, so that the tests made on opening send no key to an address that was never saved.
    fields.forEach(field -> field.keepIn(unsaved));
    ((ToggleButton) pages.getToggles().getFirst()).fire();
  }

  public static void open(Desk desk, Runnable onSaved) {
    desk.overlays()
        .open(Messages.get("settings.title"), new SettingsSheet(desk, onSaved), 760, 720, () -> {});
  }

  private void addPage(String name, Form form) {
    ToggleButton tab = new ToggleButton(name);
    tab.setToggleGroup(pages);
    tab.setOnAction(_ -> page.setContent(form));
    tabs.getChildren().add(tab);
  }

  private VBox add(SettingField field) {
    fields.add(field);
    return field.node();
  }

  private Form providers() {
    Form form = new Form();
    Connections connections = desk.consilium().setup().connections();
    List<String> ids = connections.ids();
    form.row(
        Messages.get("settings.default"),
        add(
            SettingField.choice(
                settings, Messages.get("settings.firstSetUp"), ids, Setting.PROVIDER)));
    connections.all().stream()
        .filter(each -> !each.isEmbedded())
        .forEach(connection -> connection(form, connection));
    form.heading(connections.embedded().title());
    form.wide(
        new LocalModelBox(
            desk,
            () -> {
              desk.overlays().notify(Messages.get("local.ready"));
              onSaved.run();
            }));
    return form;
  }

  private void connection(Form form, Connection connection) {
    ObservableList<String> models = FXCollections.observableArrayList();
    Label result = Views.wrapped("");
    result.managedProperty().bind(result.textProperty().isNotEmpty());
    Button test =
        Views.button(Messages.get("settings.test"), () -> test(connection, models, result));
    test.setId("test-" + connection.id());
    VBox url =
        add(
            SettingField.text(
                settings, new TextField(), connection.defaultUrl(), connection.urlSetting()));
    form.heading(connection.title());
    if (connection.takesKey()) {
      VBox key = add(SettingField.text(settings, new PasswordField(), "", connection.keySetting()));
      form.row(Messages.get("settings.key"), new VBox(3, new HBox(8, key, test), result));
    }
    form.row(
        Messages.get("settings.url"),
        connection.takesKey() ? url : new VBox(3, new HBox(8, url, test), result));
    form.row(
        Messages.get("settings.model"),
        add(
            SettingField.model(
                settings,
                models,
                Messages.get("settings.usualModels"),
                connection.modelSetting())));
    if (connection.isSetUp(settings)) {
      test(connection, models, result);
    }
  }

  private void test(Connection connection, ObservableList<String> models, Label result) {
    Map<String, String> typed = changes();
    result.getStyleClass().setAll("label", "quiet");
    result.setText(Messages.get("settings.testing"));
    desk.fetch(
        () -> desk.consilium().setup().models(connection, typed),
        found -> {
          models.setAll(found);
          everyModel.removeIf(name -> name.startsWith(connection.id() + "/"));
          found.forEach(name -> everyModel.add(connection.id() + "/" + name));
          result.getStyleClass().setAll("label", "working");
          result.setText(Messages.get("settings.works", Words.count(found.size(), "model")));
        },
        message -> {
          result.getStyleClass().setAll("label", "error");
          result.setText(message);
        });
  }

  private Form seats() {
    Form form = new Form();
    String usual = Messages.get("settings.usualSeat");
    form.row(
        Messages.get("settings.effort"),
        add(
            SettingField.choice(
                settings,
                Messages.get("settings.usualEffort"),
                Setting.EFFORT.choices(),
                Setting.EFFORT)));
    form.heading(Messages.get("settings.perSeat"));
    form.row(
        Messages.get("settings.chair"),
        add(SettingField.model(settings, everyModel, usual, Setting.CHAIR_MODEL)));
    for (Expert expert : desk.consilium().experts().catalog().experts()) {
      form.row(
          expert.label(),
          add(
              SettingField.model(
                  settings,
                  everyModel,
                  requireNonNullElse(expert.model(), usual),
                  expert.modelSetting())));
    }
    return form;
  }

  private Form limits() {
    Form form = new Form();

    form.heading(Messages.get("settings.dollars"));
    form.row(Messages.get("settings.perRun"), number(Setting.MAX_COST));
    form.row(Messages.get("settings.perDay"), number(Setting.MAX_COST_PER_DAY));
    form.heading(Messages.get("settings.paid"));
    form.row(Messages.get("settings.perHour"), number(Setting.MAX_PER_HOUR));
    form.row(Messages.get("settings.perDay"), number(Setting.MAX_PER_DAY));
    Label used = Views.wrapped("", "quiet");
    form.wide(used);
    desk.fetch(
        desk.consilium()::spending,
        spent ->
            used.setText(
                Messages.get(
                    "settings.used",
                    Words.count(spent.lastDay(), "paid consultation"),
                    Words.dollars(spent.dollars()))),
        used::setText);
    form.heading(Messages.get("settings.prices"));
    form.row(
        Messages.get("settings.priceList"),
        add(
            SettingField.text(
                settings, new TextField(), "openai/my-model=0.50/1.50", Setting.PRICES)));
    form.note(Messages.get("settings.priceNote"));
    return form;
  }

  private VBox number(Setting<? extends Number> setting) {
    return add(
        SettingField.text(
            settings,
            new TextField(),
            Long.toString(settings.only(Map.of()).get(setting).longValue()),
            setting));
  }

  private Form mcp() {
    Form form = new Form();
    ObjectNode config = Json.MAPPER.createObjectNode();
    ObjectNode server =
        config
            .putObject("mcpServers")
            .putObject("consilium")
            .put("command", System.getProperty("consilium.launcher", "consult"));
    server.putArray("args").add("mcp");
    if (settings.isOverridden(Setting.HOME)) {
      server.putObject("env").put(Setting.HOME.name(), settings.home().root().toString());
    }
    TextArea text = Views.styled(new TextArea(config.toPrettyString()), "mono");
    text.setEditable(false);
    text.setPrefRowCount(11);
    form.note(Messages.get("settings.mcpNote"));
    form.wide(text);
    form.wide(Views.button(Messages.get("action.copy"), () -> Views.copy(text.getText()), "small"));
    form.heading(Messages.get("settings.mcpMay"));
    form.row(
        Messages.get("settings.mcpSessions"),
        add(
            SettingField.choice(
                settings,
                Messages.get("settings.mcpOwn"),
                Setting.MCP_READS_ALL.choices(),
                Setting.MCP_READS_ALL)));
    form.row(
        Messages.get("settings.mcpRoots"),
        add(
            SettingField.text(
                settings,
                new TextField(),
                Messages.get("settings.mcpRootsHint", File.pathSeparator),
                Setting.MCP_ROOTS)));
    return form;
  }

  private Form general() {
    Form form = new Form();
    form.row(
        Messages.get("settings.theme"),
        add(
            SettingField.choice(
                settings,
                Messages.get("settings.systemTheme"),
                Setting.THEME.choices(),
                Setting.THEME)));
    form.note(Messages.get("settings.file", settings.home().envFile()));
    return form;
  }

  private Map<String, String> changes() {
    Map<String, String> changes = new HashMap<>();
    fields.forEach(field -> changes.putAll(field.changes()));
    return changes;
  }

  @FXML
  void save() {
    Map<String, String> changes = changes();
    Runnable used = unsaved.onceUsed();
    desk.fetch(
        Executors.callable(() -> desk.consilium().setup().save(changes), true),
        _ -> {
          used.run();
          desk.overlays().close();
          onSaved.run();
        },
        problem::setText);
  }

  @FXML
  void cancel() {
    unsaved.discard();
    desk.overlays().close();
  }
}
