package dev.consilium.models.embedded;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import de.kherud.llama.LlamaModel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LlamaRuntimeTest {
  private static final int WIDTH = 32;

  @TempDir Path folder;

  /** The smallest model that the engine loads: one layer, and a token for each byte. */
  private Path tinyModel() throws IOException {
    List<String> tokens =
        Stream.concat(
                Stream.of("<unk>", "<s>", "</s>"),
                IntStream.range(0, 256).mapToObj("<0x%02X>"::formatted))
            .toList();
    List<GgufWriter.Tensor> tensors = new ArrayList<>(List.of(tensor("token_embd", tokens.size())));
    Stream.of("output_norm", "blk.0.attn_norm", "blk.0.ffn_norm")
        .forEach(name -> tensors.add(tensor(name, 1)));
    Stream.of("attn_q", "attn_k", "attn_v", "attn_output", "ffn_gate", "ffn_up", "ffn_down")
        .forEach(name -> tensors.add(tensor("blk.0." + name, WIDTH)));
    Path file = folder.resolve("tiny.gguf");
    GgufWriter.write(
        file,
        Map.of(
            "general.architecture",
            "llama",
            "llama.context_length",
            512,
            "llama.embedding_length",
            WIDTH,
            "llama.block_count",
            1,
            "llama.feed_forward_length",
            WIDTH,
            "llama.attention.head_count",
            1,
            "llama.attention.layer_norm_rms_epsilon",
            1e-5f,
            "tokenizer.ggml.model",
            "llama",
            "tokenizer.ggml.tokens",
            tokens),
        tensors);
    return file;
  }

  private static GgufWriter.Tensor tensor(String name, int rows) {
    return new GgufWriter.Tensor(name + ".weight", rows, WIDTH, _ -> new float[WIDTH]);
  }

  private static LlamaModel load(Path file) throws Exception {
    return LlamaRuntime.THREAD.submit(() -> LlamaRuntime.model(file, 512)).get();
  }

  @Test
  void aModelIsLoadedAgainAfterAnotherFailedToLoad() throws Exception {
    Path good = tinyModel();
    Path bad = Files.writeString(folder.resolve("bad.gguf"), "no model");
    LlamaModel first = load(good);
    assertThat(load(good)).isSameAs(first);
    assertThatThrownBy(() -> load(bad)).hasMessageContaining("could not load");

    LlamaModel again = load(good);
    assertThat(again.equals(first)).as("the closed model is used").isFalse();
    assertThat(LlamaRuntime.THREAD.submit(() -> again.encode("ab")).get()).isNotEmpty();
  }
}
