package dev.consilium.experts;

import dev.consilium.settings.Setting;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A specialist who can sit on a panel.
 *
 * @param label the short name shown where the title would not fit
 * @param icon the name of a Feather icon
 * @param colour an index into the window's palette
 * @param model {@code provider/model} if this expert asks for its own
 * @param brief the checklist that it works from
 */
public record Expert(
    String id,
    String title,
    String label,
    String domain,
    List<String> tags,
    String icon,
    int colour,
    @Nullable String model,
    String brief) {
  public static final int COLOURS = 10;

  public Setting<String> modelSetting() {
    return Setting.modelOf(id);
  }
}
