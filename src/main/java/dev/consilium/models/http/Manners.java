package dev.consilium.models.http;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.math.NumberUtils;

/** What one model's server has shown of itself, oldest first. Immutable. */
record Manners(List<Lesson> lessons) {
  static final Manners NONE = new Manners(List.of());

  boolean has(Lesson.Kind kind) {
    return values(kind).findAny().isPresent();
  }

  boolean knows(Lesson lesson) {
    return lessons.stream().anyMatch(lesson::says);
  }

  Stream<String> values(Lesson.Kind kind) {
    return lessons.stream().filter(lesson -> lesson.kind() == kind).map(Lesson::value);
  }

  Optional<String> latest(Lesson.Kind kind) {
    return values(kind).reduce((_, later) -> later);
  }

  /** {@code number}, or less if a lesson of this kind says so. */
  int bounded(Lesson.Kind kind, int number) {
    return values(kind)
        .mapToInt(value -> NumberUtils.toInt(value, number))
        .reduce(number, Math::min);
  }

  Manners with(Lesson lesson) {
    return new Manners(
        Stream.concat(lessons.stream().filter(known -> !lesson.says(known)), Stream.of(lesson))
            .toList());
  }

  Manners current() {
    Instant now = Instant.now();
    return new Manners(lessons.stream().filter(lesson -> lesson.until().isAfter(now)).toList());
  }
}
