package dev.consilium.models.embedded;

import com.fasterxml.jackson.databind.JsonNode;
import dev.consilium.support.InputException;
import dev.consilium.support.Json;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Makes a GGUF file from a SmolLM2 model as its publisher releases it, in safetensors. */
public final class SmolLmImport {
  public static final List<String> FILES =
      List.of("config.json", "tokenizer.json", "tokenizer_config.json", "model.safetensors");

  private static final ValueLayout.OfShort HALF =
      ValueLayout.JAVA_SHORT_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN);
  private static final Map<String, String> TENSOR_NAMES =
      Map.ofEntries(
          Map.entry("model.embed_tokens", "token_embd"),
          Map.entry("model.norm", "output_norm"),
          Map.entry("lm_head", "output"),
          Map.entry("model.layers", "blk"),
          Map.entry("input_layernorm", "attn_norm"),
          Map.entry("post_attention_layernorm", "ffn_norm"),
          Map.entry("self_attn.q_proj", "attn_q"),
          Map.entry("self_attn.k_proj", "attn_k"),
          Map.entry("self_attn.v_proj", "attn_v"),
          Map.entry("self_attn.o_proj", "attn_output"),
          Map.entry("mlp.gate_proj", "ffn_gate"),
          Map.entry("mlp.up_proj", "ffn_up"),
          Map.entry("mlp.down_proj", "ffn_down"));

  private final Path folder;
  private final JsonNode config;
  private final int headSize;

  private SmolLmImport(Path folder) throws IOException {
    this.folder = folder;
    config = json("config.json");
    headSize = config.path("hidden_size").asInt() / config.path("num_attention_heads").asInt(1);
  }

  static boolean handles(String repository) {
    return repository.matches("(?i).*/SmolLM2-.*Instruct");
  }

  /** {@code folder} holds {@link #FILES}. */
  public static void convert(Path folder, Path gguf) throws IOException {
    SmolLmImport source = new SmolLmImport(folder);
    try (Arena arena = Arena.ofConfined();
        FileChannel channel = FileChannel.open(folder.resolve("model.safetensors"))) {
      MemorySegment file = channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size(), arena);
      long headerSize =
          file.get(ValueLayout.JAVA_LONG_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN), 0);
      JsonNode header =
          Json.MAPPER.readTree(file.asSlice(8, headerSize).toArray(ValueLayout.JAVA_BYTE));
      GgufWriter.write(
          gguf,
          source.metadata(),
          header
              .propertyStream()
              .filter(entry -> entry.getValue().has("shape"))
              .map(
                  entry ->
                      source.tensor(entry.getKey(), entry.getValue(), file.asSlice(8 + headerSize)))
              .toList());
    }
  }

  private GgufWriter.Tensor tensor(String original, JsonNode layout, MemorySegment data) {
    if (!layout.path("dtype").asText().equals("BF16")) {
      throw new InputException(
          "The model's weights are not in bfloat16: choose a GGUF build of it.");
    }
    String name = original;
    for (Map.Entry<String, String> part : TENSOR_NAMES.entrySet()) {
      name = name.replace(part.getKey(), part.getValue());
    }
    JsonNode shape = layout.path("shape");
    int columns = shape.path(shape.size() - 1).asInt();
    long start = layout.path("data_offsets").path(0).asLong();
    boolean rotary = name.matches(".*attn_[qk]\\.weight");
    return new GgufWriter.Tensor(
        name,
        shape.size() == 1 ? 1 : shape.path(0).asInt(),
        columns,
        row -> {
          long at = start + 2L * columns * (rotary ? unpaired(row) : row);
          float[] weights = new float[columns];
          for (int i = 0; i < columns; i++) {
            weights[i] = Float.intBitsToFloat(data.get(HALF, at + 2L * i) << 16);
          }
          return weights;
        });
  }

  /** llama.cpp rotates neighbouring rows of a head, where the original pairs its two halves. */
  private int unpaired(int row) {
    int within = row % headSize;
    return row - within + (within % 2) * (headSize / 2) + within / 2;
  }

  private Map<String, Object> metadata() throws IOException {
    JsonNode tokenizer = json("tokenizer.json");
    String[] tokens = new String[config.path("vocab_size").asInt()];
    tokenizer.at("/model/vocab").forEachEntry((token, id) -> tokens[id.asInt()] = token);
    List<Integer> kinds = new ArrayList<>(Collections.nCopies(tokens.length, 1));
    // Kind 3 is a control token, and 1 an ordinary one.
    tokenizer.path("added_tokens").forEach(token -> kinds.set(token.path("id").asInt(), 3));

    Map<String, Object> values = new TreeMap<>();
    Map.of(
            "llama.context_length",
            "max_position_embeddings",
            "llama.embedding_length",
            "hidden_size",
            "llama.block_count",
            "num_hidden_layers",
            "llama.feed_forward_length",
            "intermediate_size",
            "llama.attention.head_count",
            "num_attention_heads",
            "llama.attention.head_count_kv",
            "num_key_value_heads",
            "tokenizer.ggml.bos_token_id",
            "bos_token_id",
            "tokenizer.ggml.eos_token_id",
            "eos_token_id")
        .forEach((key, field) -> values.put(key, config.path(field).asInt()));
    values.put("general.architecture", "llama");
    values.put("llama.rope.dimension_count", headSize);
    values.put("llama.rope.freq_base", config.path("rope_theta").floatValue());
    values.put("llama.attention.layer_norm_rms_epsilon", config.path("rms_norm_eps").floatValue());
    values.put("tokenizer.ggml.model", "gpt2");
    values.put("tokenizer.ggml.pre", "smollm");
    values.put("tokenizer.ggml.add_bos_token", false);
    values.put("tokenizer.ggml.tokens", List.of(tokens));
    values.put("tokenizer.ggml.token_type", kinds);
    values.put(
        "tokenizer.ggml.merges",
        tokenizer.at("/model/merges").valueStream().map(JsonNode::asText).toList());
    values.put(
        "tokenizer.chat_template", json("tokenizer_config.json").path("chat_template").asText());
    return values;
  }

  private JsonNode json(String name) throws IOException {
    return Json.MAPPER.readTree(folder.resolve(name).toFile());
  }
}
