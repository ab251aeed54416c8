package dev.consilium.desktop.run;

import dev.consilium.desktop.kit.Views;
import dev.consilium.run.CallKey;
import dev.consilium.support.Words;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.geometry.Point2D;
import javafx.scene.AccessibleAction;
import javafx.scene.AccessibleRole;
import javafx.scene.layout.Region;
import javafx.scene.shape.SVGPath;
import org.jspecify.annotations.Nullable;

/** One verdict. It is no control, since a hundred skins are slow to make and to lay out. */
final class HeatCell extends Region {
  private final SVGPath sign = Views.styled(new SVGPath(), "heat-sign");
  private final Consumer<CallKey> onOpen;
  private final double reach;
  private @Nullable CallKey call;

  /** {@code reach} is half the width of its sign. */
  HeatCell(double reach, Consumer<CallKey> onOpen) {
    this.reach = reach;
    this.onOpen = onOpen;
    getStyleClass().add("heat-cell");
    setAccessibleRole(AccessibleRole.BUTTON);
    sign.setManaged(false);
    getChildren().add(sign);
    Views.hint(this, this::getAccessibleText);
    setOnMouseClicked(_ -> open());
  }

  void show(Heatmap.Judgement verdict) {
    call = verdict.call();
    setId(verdict.id());
    show(verdict.mark());
    setAccessibleText(verdict.description() + ": " + Words.lower(verdict.mark()));
    setDisable(call == null);
  }

  void show(Heatmap.Mark mark) {
    Views.state(this, mark);
    mark.sign.addTo(new Outline(), Point2D.ZERO, reach).drawIn(sign);
  }

  void open() {
    Optional.ofNullable(call).ifPresent(onOpen);
  }

  @Override
  public void executeAccessibleAction(AccessibleAction action, Object... parameters) {
    if (action == AccessibleAction.FIRE) {
      open();
    } else {
      super.executeAccessibleAction(action, parameters);
    }
  }

  @Override
  protected void layoutChildren() {
    sign.setTranslateX(getWidth() / 2);
    sign.setTranslateY(getHeight() / 2);
  }
}
