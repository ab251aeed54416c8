package dev.consilium.mcp;

import static java.util.stream.Collectors.joining;

import dev.consilium.Consilium;
import dev.consilium.Hold;
import dev.consilium.PanelRequest;
import dev.consilium.ResumeOptions;
import dev.consilium.RoomRequest;
import dev.consilium.attachments.Intake;
import dev.consilium.guard.Guard;
import dev.consilium.panel.PanelRun;
import dev.consilium.report.RoomText;
import dev.consilium.room.RoomExchange;
import dev.consilium.run.Status;
import dev.consilium.sessions.Entry;
import dev.consilium.sessions.Origin;
import dev.consilium.sessions.Wikilinks;
import dev.consilium.settings.Setting;
import dev.consilium.support.InputException;
import dev.consilium.support.Markdown;
import dev.consilium.support.NumberedAnswers;
import dev.consilium.support.Words;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** What the three tools do. */
final class Tools {
  record Answer(String text, boolean isError) {}

  private static final int RECENT = 20;
  private static final String UNCOMMITTED = "uncommitted";

  private final Consilium consilium;

  Tools(Consilium consilium) {
    this.consilium = consilium;
  }

  Answer call(String name, ToolCall call) throws InterruptedException {
    return switch (name) {
      case "egghead_consult" -> ask(call);
      case "consult_panel" -> panel(call);
      default -> call.text("id").isPresent() ? result(call.text("id").get(), call) : recent();
    };
  }

  private Duration patience() {
    return consilium.setup().settings().get(Setting.MCP_WAIT);
  }

  private Answer ask(ToolCall call) throws InterruptedException {
    RoomRequest request = RoomRequest.of(call.text("question").orElse("")).origin(Origin.MCP);
    call.whole("timeout").ifPresent(request::timeout);
    call.whole("round_budget").ifPresent(request::roundBudget);
    RoomExchange room =
        withAttachments(call, request::attach, () -> consilium.rooms().ask(request));
    call.await(
        room.result(),
        Duration.ofDays(2),
        () -> "Waiting for " + String.join(", ", room.activity().keySet()),
        room::stop);
    return new Answer(RoomText.of(room.await()), room.await().isFailure());
  }

  private Answer panel(ToolCall call) throws InterruptedException {
    PanelRun run =
        call.text("id")
            .map(id -> steer(readable(id).id(), call))
            .orElseGet(() -> start(request(call), call));
    call.await(run.result(), patience(), () -> RunAnswers.progress(run.state()), run::stop);
    return call.text("message").isPresent() && run.state().status() != Status.RUNNING
        ? RunAnswers.reply(run.state())
        : RunAnswers.of(run.state());
  }

  private PanelRun steer(String id, ToolCall call) {
    Map<Integer, String> answers = NumberedAnswers.of(call.texts("answers"));
    Optional<String> expert = call.text("add_expert");
    Optional<String> message = call.text("message");
    if (Stream.of(!answers.isEmpty(), expert.isPresent(), message.isPresent())
                .filter(given -> given)
                .count()
            != 1
        || call.text("problem").isPresent()) {
      throw new InputException(
          "With an id, give one of message, answers and add_expert, and no problem.");
    }
    if (message.isPresent()) {
      return consilium.runs().reply(id, message.get(), "", Origin.MCP, ResumeOptions.AS_BEFORE);
    }
    // The run may go on reading its repository.
    consilium
        .run(id)
        .spec()
        .material()
        .repository()
        .ifPresent(codebase -> permitted(codebase.source(), call));
    return expert
        .map(name -> consilium.runs().seat(id, name, ResumeOptions.AS_BEFORE))
        .orElseGet(() -> consilium.runs().answer(id, answers, Origin.MCP, ResumeOptions.AS_BEFORE));
  }

  private static PanelRequest request(ToolCall call) {
    if (!call.texts("answers").isEmpty()
        || call.text("add_expert").isPresent()
        || call.text("message").isPresent()) {
      throw new InputException("message, answers and add_expert need the id of a run.");
    }
    PanelRequest request = PanelRequest.of(call.text("problem").orElse("")).origin(Origin.MCP);
    if (!call.texts("experts").isEmpty()) {
      request.experts(String.join(",", call.texts("experts")));
    }
    call.whole("max_iterations").map(Long::intValue).ifPresent(request::rounds);
    call.text("threshold").ifPresent(request::threshold);
    call.text("session").ifPresent(request::session);
    call.texts("options").forEach(request::option);
    return request;
  }

  private PanelRun start(PanelRequest request, ToolCall call) {
    call.text("repo").ifPresent(name -> request.repository(permitted(name, call)));
    call.text("diff")
        .ifPresent(
            range -> {
              if (call.text("repo").isEmpty()) {
                throw new InputException("diff needs repo, the folder whose change it is.");
              }
              request.diff(range.equals(UNCOMMITTED) ? "" : range);
            });
    return withAttachments(call, request::attach, () -> consilium.consult(request));
  }

  /** The server outlives the call, so it holds the attachments only until the consultation does. */
  private <T> T withAttachments(ToolCall call, Consumer<Intake> attach, Supplier<T> start) {
    if (call.texts("attachments").isEmpty()) {
      return start.get();
    }
    try (Hold hold = consilium.hold()) {
      attach.accept(
          hold.attachments()
              .read(
                  call.texts("attachments").stream()
                      .map(name -> permitted(name, call))
                      .toArray(Path[]::new)));
      return start.get();
    }
  }

  private Path permitted(String name, ToolCall call) {
    return new Guard(consilium.setup().settings().reloaded()).permitted(name, call.roots());
  }

  private Answer result(String typed, ToolCall call) throws InterruptedException {
    Entry entry = readable(typed);
    String id = entry.id();
    if (entry.isRoom()) {
      return new Answer(
          RoomText.transcript(
              consilium.rooms().room(id),
              consilium.sessions().linksTo(id).stream().filter(this::isReadable).toList()),
          false);
    }
    Optional<PanelRun> live = consilium.runs().live(id);
    if (live.isPresent()) {
      // Giving up on a look does not stop the run, which outlives the call that began it.
      call.await(
          live.get().result(), patience(), () -> RunAnswers.progress(live.get().state()), () -> {});
    }
    return RunAnswers.of(live.map(PanelRun::state).orElseGet(() -> consilium.run(id)));
  }

  private Entry readable(String typed) {
    String id = Wikilinks.id(typed);
    return consilium
        .sessions()
        .entry(id)
        .filter(this::isReadable)
        .orElseThrow(
            () ->
                new InputException(
                    "There is no result \""
                        + Words.excerpt(id, 40)
                        + "\": call consult_result with no id to list them."));
  }

  private boolean isReadable(Entry entry) {
    return consilium.sessions().isReadable(entry, Origin.MCP);
  }

  private Answer recent() {
    String list =
        consilium.sessions().entries().stream()
            .filter(this::isReadable)
            .limit(RECENT)
            .map(
                entry ->
                    "- %s · %s · %s"
                        .formatted(entry.id(), entry.headline(), Markdown.inline(entry.title())))
            .collect(joining("\n"));
    return new Answer(list.isEmpty() ? "Nothing has been consulted through MCP yet." : list, false);
  }
}
