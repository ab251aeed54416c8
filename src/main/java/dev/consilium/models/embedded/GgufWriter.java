package dev.consilium.models.embedded;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.apache.commons.io.EndianUtils;

/**
 * Writes the GGUF container that llama.cpp loads: metadata, a table of tensors, then their data.
 */
final class GgufWriter {
  private static final int ALIGNMENT = 32;
  private static final int UINT32 = 4;
  private static final int INT32 = 5;
  private static final int FLOAT32 = 6;
  private static final int BOOL = 7;
  private static final int STRING = 8;
  private static final int ARRAY = 9;
  private static final int TENSOR_F32 = 0;
  private static final int TENSOR_Q8_0 = 8;
  private static final int Q8_BLOCK = 32;

  /** A matrix is stored in 8 bits a weight, and a vector, which has one row, in full. */
  record Tensor(String name, int rows, int columns, IntFunction<float[]> row) {
    long bytes() {
      return rows == 1 ? 4L * columns : (long) rows * (columns / Q8_BLOCK) * (Q8_BLOCK + 2);
    }
  }

  private final OutputStream out;
  private long written;

  private GgufWriter(OutputStream out) {
    this.out = out;
  }

  static void write(Path file, Map<String, Object> metadata, List<Tensor> tensors)
      throws IOException {
    try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file), 1 << 20)) {
      GgufWriter writer = new GgufWriter(out);
      writer.header(metadata, tensors);
      for (Tensor tensor : tensors) {
        writer.bytes(new byte[(int) (aligned(writer.written) - writer.written)]);
        for (int row = 0; row < tensor.rows(); row++) {
          float[] weights = tensor.row().apply(row);
          writer.bytes(tensor.rows() == 1 ? exact(weights) : quantised(weights));
        }
      }
    }
  }

  private void header(Map<String, Object> metadata, List<Tensor> tensors) throws IOException {
    bytes("GGUF".getBytes(UTF_8));
    int32(3);
    int64(tensors.size());
    int64(metadata.size());
    for (Map.Entry<String, Object> entry : metadata.entrySet()) {
      value(entry.getKey());
      int32(type(entry.getValue(), UINT32));
      value(entry.getValue());
    }
    long offset = 0;
    for (Tensor tensor : tensors) {
      value(tensor.name());
      int32(tensor.rows() == 1 ? 1 : 2);
      int64(tensor.columns());
      if (tensor.rows() > 1) {
        int64(tensor.rows());
      }
      int32(tensor.rows() == 1 ? TENSOR_F32 : TENSOR_Q8_0);
      int64(offset);
      offset = aligned(offset + tensor.bytes());
    }
  }

  private static int type(Object value, int integerType) {
    return switch (value) {
      case Integer _ -> integerType;
      case Float _ -> FLOAT32;
      case Boolean _ -> BOOL;
      case List<?> _ -> ARRAY;
      default -> STRING;
    };
  }

  private void value(Object value) throws IOException {
    switch (value) {
      case Integer number -> int32(number);
      case Float number -> int32(Float.floatToIntBits(number));
      case Boolean flag -> bytes(new byte[] {(byte) (flag ? 1 : 0)});
      case List<?> items -> {
        int32(type(items.getFirst(), INT32));
        int64(items.size());
        for (Object item : items) {
          value(item);
        }
      }
      default -> {
        byte[] text = value.toString().getBytes(UTF_8);
        int64(text.length);
        bytes(text);
      }
    }
  }

  private static byte[] exact(float[] weights) {
    ByteBuffer buffer = ByteBuffer.allocate(4 * weights.length);
    buffer.order(ByteOrder.LITTLE_ENDIAN);
    buffer.asFloatBuffer().put(weights);
    return buffer.array();
  }

  /** Q8_0: each block is a half-precision scale and 32 signed bytes. */
  private static byte[] quantised(float[] weights) {
    ByteBuffer buffer = ByteBuffer.allocate(weights.length / Q8_BLOCK * (Q8_BLOCK + 2));
    buffer.order(ByteOrder.LITTLE_ENDIAN);
    for (int start = 0; start < weights.length; start += Q8_BLOCK) {
      float largest = 0;
      for (int i = start; i < start + Q8_BLOCK; i++) {
        largest = Math.max(largest, Math.abs(weights[i]));
      }
      buffer.putShort(Float.floatToFloat16(largest / 127));
      float inverse = largest == 0 ? 0 : 127 / largest;
      for (int i = start; i < start + Q8_BLOCK; i++) {
        buffer.put((byte) Math.round(weights[i] * inverse));
      }
    }
    return buffer.array();
  }

  private static long aligned(long position) {
    return Math.ceilDiv(position, ALIGNMENT) * ALIGNMENT;
  }

  private void int32(int number) throws IOException {
    EndianUtils.writeSwappedInteger(out, number);
    written += Integer.BYTES;
  }

  private void int64(long number) throws IOException {
    EndianUtils.writeSwappedLong(out, number);
    written += Long.BYTES;
  }

  private void bytes(byte[] data) throws IOException {
    out.write(data);
    written += data.length;
  }
}
