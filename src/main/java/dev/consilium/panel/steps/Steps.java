package dev.consilium.panel.steps;

import dev.consilium.panel.PanelEvent;
import dev.consilium.panel.PanelState;
import dev.consilium.panel.Step;
import dev.consilium.panel.StepGraph;
import dev.consilium.run.CallKey;
import dev.consilium.run.RunSpec;
import java.time.Instant;
import java.util.List;

/** The panel's protocol. */
public final class Steps {
  public static final Research RESEARCH = new Research();
  public static final Step DRAFT = new Draft();
  public static final Frame FRAME = new Frame();
  public static final Step ANALYSIS = new Analysis();
  public static final Step REVIEW = new Review();
  public static final Challenge CHALLENGE = new Challenge();
  public static final Step META = new Meta();
  public static final Step AMENDMENT = new Amendment();
  public static final Step VOTE = new Vote();
  public static final Rate RATE = new Rate();
  public static final Resolution RESOLUTION = new Resolution();
  public static final Synthesis SYNTHESIS = new Synthesis();
  public static final Signoff SIGNOFF = new Signoff();
  public static final Annotation NOTES = new Annotation();
  public static final Step QUESTION = new FollowUp("question");
  public static final Step REPLY = new FollowUp("reply");
  public static final Step SINGLE = new Single();
  public static final Step SELF_EDIT = new SelfEdit();
  public static final Judge JUDGE = new Judge();

  public static final StepGraph GRAPH =
      new StepGraph(
          List.of(
              RESEARCH,
              DRAFT,
              FRAME,
              ANALYSIS,
              REVIEW,
              CHALLENGE,
              META,
              AMENDMENT,
              VOTE,
              RATE,
              RESOLUTION,
              SYNTHESIS,
              SIGNOFF,
              NOTES,
              QUESTION,
              REPLY,
              SINGLE,
              SELF_EDIT,
              JUDGE));

  private Steps() {}

  public static Step of(CallKey call) {
    return GRAPH.step(call.step());
  }

  /** A run of this protocol, as its events leave it. */
  public static PanelState fold(List<PanelEvent> events) {
    return PanelState.of(GRAPH, events);
  }

  /** A run that has only just started. */
  public static PanelState start(RunSpec spec) {
    return new PanelState(GRAPH, new PanelEvent.Started(Instant.now(), spec));
  }
}
