package dev.consilium.report;

import dev.consilium.panel.Evidence;
import dev.consilium.panel.PanelState;
import dev.consilium.repository.Change;
import dev.consilium.repository.Codebase;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** What a run read of a repository, as scripts read it. These names are a promise to them. */
record RepositoryJson(
    String name, @Nullable String commit, int files, @Nullable Diff diff, List<Lines> read) {
  record Diff(String range, String base, List<String> files, List<String> withheld) {}

  record Lines(String file, int from, int to) {}

  static RepositoryJson of(PanelState run, Codebase codebase) {
    Change change = codebase.change();
    return new RepositoryJson(
        codebase.name(),
        StringUtils.trimToNull(codebase.commit()),
        codebase.files(),
        change == null
            ? null
            : new Diff(
                change.range(),
                change.base(),
                change.files().stream().map(Change.Part::path).toList(),
                change.withheld()),
        new Evidence(run)
            .files().values().stream()
                .flatMap(List::stream)
                .map(part -> new Lines(part.file(), part.first(), part.last()))
                .toList());
  }
}
