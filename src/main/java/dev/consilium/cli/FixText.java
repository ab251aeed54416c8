package dev.consilium.cli;

import static java.util.Objects.requireNonNullElse;

import dev.consilium.panel.PanelState;
import dev.consilium.report.Report;
import dev.consilium.room.RoomEvent;
import dev.consilium.room.RoomState;
import dev.consilium.support.Fix;
import dev.consilium.support.FixableException;
import java.util.Optional;
import java.util.stream.Stream;

/** The flag or subcommand that puts an error right. */
final class FixText {
  private FixText() {}

  static String of(Fix fix) {
    return switch (fix) {
      case RAISE_CAP -> "To raise the cap, use --max-cost.";
      case RETRY_SEAT -> "Name the seat with --seat.";
      case LIST_SESSIONS -> "Run consult sessions to see what is stored.";
      case LIST_EXPERTS -> "Run consult --list-experts to see them all.";
      case SET_UP_PROVIDER -> "To choose, add --provider ollama or --provider local.";
      case CHOOSE_PROVIDER -> "Name it with --provider.";
      case CHOOSE_TEAM_OR_PROVIDER -> "Name more with --provider, or leave out -m team.";
      case DOWNLOAD_MODEL -> "Adding --provider local agrees to it too.";
    };
  }

  /** The error's own message, and then how to put it right here. */
  static String explain(Exception error) {
    return error instanceof FixableException fixable
        ? fixable.explain(FixText::of)
        : requireNonNullElse(error.getMessage(), error.toString());
  }

  /** For whatever stopped the run or lost its calls. */
  static Optional<String> of(PanelState run) {
    return forReasons(Stream.concat(Stream.of(run.reason()), run.lost().values().stream()));
  }

  /** For whatever went wrong in the room's latest exchange. */
  static Optional<String> of(RoomState room) {
    RoomState exchange = room.exchange();
    return forReasons(
        Stream.concat(
            exchange.turns(RoomEvent.Turn.FAILED).stream().map(RoomEvent.Spoke::text),
            exchange.all(RoomEvent.Ended.class).stream().map(RoomEvent.Ended::note)));
  }

  static Optional<String> of(Report report) {
    return report
        .room()
        .flatMap(FixText::of)
        .or(() -> report.runs().stream().flatMap(run -> of(run).stream()).findFirst());
  }

  private static Optional<String> forReasons(Stream<String> reasons) {
    return Fix.forReasons(reasons).map(FixText::of);
  }
}
