package dev.consilium.mcp;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.consilium.models.ModelFailure;
import dev.consilium.models.NoProviderException;
import dev.consilium.support.Controls;
import dev.consilium.support.Fix;
import dev.consilium.support.FixableException;
import dev.consilium.support.Json;
import dev.consilium.support.Resources;
import io.modelcontextprotocol.json.schema.JsonSchemaValidator;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The tools of {@code tools.json}, with their failures turned into tool errors. */
record ToolBox(Tools tools) {
  /**
   * The tools check their own arguments, in better words, and loading a validator would double the
   * start-up.
   */
  static final JsonSchemaValidator NO_VALIDATOR =
      (_, _) -> JsonSchemaValidator.ValidationResponse.asValid("");

  private static final Logger LOG = LoggerFactory.getLogger(ToolBox.class);
  private static final JsonNode DECLARED =
      Json.read(Resources.text(ToolBox.class, "tools.json"), JsonNode.class);

  /** As one version of the protocol types them. */
  static <T> List<T> declared(Class<T> type) {
    return DECLARED.valueStream().map(tool -> Json.MAPPER.convertValue(tool, type)).toList();
  }

  Tools.Answer call(String name, ToolCall call) {
    Tools.Answer answer;
    try {
      call.requireKnownArguments(
          DECLARED
              .valueStream()
              .filter(tool -> tool.path("name").asText().equals(name))
              .findFirst()
              .orElseThrow());
      answer = tools.call(name, call);
    } catch (NoProviderException e) {
      answer =
          new Tools.Answer(NoProviderException.CODE + ": " + e.explain(ToolBox::wording), true);
    } catch (FixableException e) {
      answer = new Tools.Answer(e.explain(ToolBox::wording), true);
    } catch (InterruptedException _) {
      answer = new Tools.Answer("Cancelled.", true);
    } catch (RuntimeException e) {
      if (!(e instanceof ModelFailure)) {
        LOG.error("{} failed", name, e);
      }
      answer = new Tools.Answer(requireNonNullElse(e.getMessage(), e.toString()), true);
    }
    return new Tools.Answer(Controls.removed(answer.text()), answer.isError());
  }

  /** A client has no flags, so what no tool can do is left to its user. */
  private static String wording(Fix fix) {
    return switch (fix) {
      case LIST_SESSIONS -> "Call consult_result with no id to see what is stored.";
      case LIST_EXPERTS -> "The user can see them all with: consult --list-experts";
      case SET_UP_PROVIDER, DOWNLOAD_MODEL ->
          "The user can get the local model with: consult ask --provider local QUESTION";
      case RAISE_CAP, RETRY_SEAT, CHOOSE_PROVIDER, CHOOSE_TEAM_OR_PROVIDER -> "";
    };
  }
}
