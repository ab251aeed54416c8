package dev.consilium.testing;

import dev.consilium.models.Usage;
import dev.consilium.support.Json;
import java.util.List;

/** The streams of each provider. */
final class WireFormat {
  private WireFormat() {}

  static String opening(String provider, Usage usage) {
    return provider.equals("anthropic")
        ? named(
                "message_start",
                "'message':{'id':'m','role':'assistant','content':[],'usage':{'input_tokens':%d,'cache_creation_input_tokens':%d,'cache_read_input_tokens':%d,'output_tokens':1}}"
                    .formatted(
                        usage.input() - usage.cacheWrite() - usage.cacheRead(),
                        usage.cacheWrite(),
                        usage.cacheRead()))
            + named("content_block_start", "'index':0,'content_block':{'type':'text','text':''}")
        : provider.equals("openai")
            ? data("'choices':[{'index':0,'delta':{'role':'assistant','content':''}}]")
            : "";
  }

  static String piece(String provider, String text) {
    String frame =
        switch (provider) {
          case "anthropic" ->
              named("content_block_delta", "'index':0,'delta':{'type':'text_delta','text':TEXT}");
          case "openai" ->
              data("'choices':[{'index':0,'delta':{'content':TEXT},'finish_reason':null}]");
          case "google" ->
              data("'candidates':[{'content':{'role':'model','parts':[{'text':TEXT}]},'index':0}]");
          default -> line("'message':{'role':'assistant','content':TEXT},'done':false");
        };
    return frame.replace("TEXT", Json.write(text));
  }

  static String closing(String provider, Act.Ending ending, Usage usage) {
    int which = List.of(Act.Ending.FINISH, Act.Ending.LENGTH, Act.Ending.REFUSAL).indexOf(ending);
    return switch (provider) {
      case "anthropic" ->
          named("content_block_stop", "'index':0")
              + named(
                  "message_delta",
                  "'delta':{'stop_reason':'"
                      + List.of("end_turn", "max_tokens", "refusal").get(which)
                      + "'},'usage':{'output_tokens':"
                      + usage.output()
                      + "}")
              + named("message_stop", "'index':0");
      case "openai" ->
          data(
                  "'choices':[{'index':0,'delta':"
                      + (ending == Act.Ending.REFUSAL ? "{'refusal':'No.'}" : "{}")
                      + ",'finish_reason':'"
                      + List.of("stop", "length", "stop").get(which)
                      + "'}]")
              + data(
                  "'choices':[],'usage':{'prompt_tokens':%d,'completion_tokens':%d,'prompt_tokens_details':{'cached_tokens':%d},'completion_tokens_details':{'reasoning_tokens':%d}}"
                      .formatted(
                          usage.input(), usage.output(), usage.cacheRead(), usage.reasoning()))
              + "data: [DONE]\n\n";
      case "google" ->
          data(
              "'candidates':[{'content':{'role':'model','parts':[{'text':''}]},'finishReason':'"
                  + List.of("STOP", "CONTINUATION", "SAFETY").get(which)
                  + "'}],'usageMetadata':{'promptTokenCount':%d,'cachedContentTokenCount':%d,'candidatesTokenCount':%d,'thoughtsTokenCount':%d}"
                      .formatted(
                          usage.input(),
                          usage.cacheRead(),
                          usage.output() - usage.reasoning(),
                          usage.reasoning()));
      default ->
          line(
              "'message':{'role':'assistant','content':''},'done':true,'done_reason':'"
                  + (which == 0 ? "stop" : "length")
                  + "','prompt_eval_count':%d,'eval_count':%d"
                      .formatted(usage.input(), usage.output()));
    };
  }

  static String error(String provider) {
    return switch (provider) {
      case "anthropic" ->
          named("error", "'error':{'type':'overloaded_error','message':'Overloaded'}");
      case "ollama" -> line("'error':'Overloaded'");
      default -> data("'error':{'code':503,'message':'Overloaded'},'choices':[]");
    };
  }

  /** Anthropic's and Google's lists have a second page. */
  static String listing(String provider, String path) {
    return line(
        switch (provider) {
          case "anthropic" ->
              path.contains("after_id=claude-haiku-5-5")
                  ? "'data':[{'id':'claude-sonnet-5-6'},{'id':'claude-opus-5-6'}],'has_more':false"
                  : "'data':[{'id':'claude-haiku-5-5'}],'has_more':true,'last_id':'claude-haiku-5-5'";
          case "openai" ->
              "'data':[{'id':'text-embedding-3'},{'id':'served-model','max_model_len':4096},{'id':'gpt-6-luna'},{'id':'gpt-6.2-sol'},{'id':'gpt-6.3-astra'}]";
          case "google" ->
              path.contains("pageToken=next")
                  ? "'models':[{'name':'models/gemini-4-hydrogen','supportedGenerationMethods':['generateContent']}]"
                  : "'models':[{'name':'models/gemini-3.5-flash-lite','supportedGenerationMethods':['generateContent']},{'name':'models/aqa','supportedGenerationMethods':[]}],'nextPageToken':'next'";
          default ->
              path.endsWith("/show")
                  ? "'model_info':{'general.architecture':'llama','llama.context_length':131072},'capabilities':['completion']"
                  : "'models':[{'name':'pulled:latest'}]";
        });
  }

  private static String named(String type, String fields) {
    return "event: " + type + "\n" + data("'type':'" + type + "'," + fields);
  }

  private static String data(String fields) {
    return "data: " + line(fields) + "\n";
  }

  static String line(String fields) {
    return "{" + fields.replace('\'', '"') + "}\n";
  }
}
