package dev.consilium.planning;

import dev.consilium.calls.SharedMaterial;
import dev.consilium.run.RunSpec;
import dev.consilium.sessions.Session;
import dev.consilium.store.Filing;
import java.util.List;
import java.util.Optional;

/**
 * A checked request, ready to start.
 *
 * @param continues the session that it follows on from, if any
 * @param notes what the user should know before starting
 */
public record PanelPlan(
    RunSpec spec,
    SharedMaterial shared,
    Optional<Session> continues,
    List<String> notes,
    Filing filing) {}
