package dev.consilium.repository;

import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** A large index takes minutes, so files whose paths have the question's words are read first. */
record ReadingOrder(List<String> stems) {
  static ReadingOrder of(String question) {
    return new ReadingOrder(
        Terms.identifiers(question.toLowerCase(Locale.ROOT)).keySet().stream()
            .filter(word -> word.length() > 2 && !Terms.isCommon(word))
            .map(word -> StringUtils.left(word, 5))
            .distinct()
            .limit(40)
            .toList());
  }

  List<Tree.Entry> sorted(Collection<Tree.Entry> files) {
    Map<Boolean, List<Tree.Entry>> likely =
        files.stream()
            .collect(
                Collectors.partitioningBy(
                    file ->
                        stems.stream().anyMatch(file.path().toLowerCase(Locale.ROOT)::contains)));
    return Stream.of(true, false)
        .flatMap(first -> likely.getOrDefault(first, List.of()).stream())
        .toList();
  }
}
