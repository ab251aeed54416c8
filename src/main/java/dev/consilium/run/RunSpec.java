package dev.consilium.run;

import dev.consilium.models.ModelRef;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.Stream;

/** Everything that is fixed when a run starts. */
public record RunSpec(
    String id,
    String problem,
    List<Seat> seats,
    ModelRef chair,
    int maxRounds,
    BigDecimal threshold,
    Material material,
    Routing routing) {
  public Seat seat(String letter) {
    return seats.get(letter.charAt(0) - 'A');
  }

  /** The model that speaks for {@code speaker}, a seat's letter or the chair. */
  public ModelRef model(String speaker) {
    return speaker.equals(CallKey.CHAIR) ? chair : seat(speaker).model();
  }

  public String label(String speaker) {
    return speaker.equals(CallKey.CHAIR) ? "Chair" : seat(speaker).expert().label();
  }

  public List<ModelRef> models() {
    return Stream.concat(seats.stream().map(Seat::model), Stream.of(chair)).distinct().toList();
  }
}
