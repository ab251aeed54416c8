package dev.consilium.planning;

import dev.consilium.attachments.Intake;
import dev.consilium.seats.ModelChoice;
import dev.consilium.seats.Routing;
import dev.consilium.sessions.Origin;
import java.math.BigDecimal;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the user asked of a panel. A null leaves the choice to the session, or else to the settings.
 *
 * @param single keeps to one provider, even in a session that has been a team
 * @param followsOn the session must exist already
 * @param staysOn the routing of the room that it comes from
 * @param without the session's attachments to leave out
 */
public record PanelOrder(
    String problem,
    @Nullable String experts,
    @Nullable String provider,
    boolean team,
    boolean single,
    ModelChoice models,
    @Nullable String session,
    boolean followsOn,
    @Nullable Routing staysOn,
    Origin origin,
    List<Intake> intakes,
    RepositoryOrder repository,
    Set<String> without,
    List<String> options,
    int rounds,
    BigDecimal threshold) {}
