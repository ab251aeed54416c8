package dev.consilium.cli;

import static java.util.Objects.requireNonNull;

import dev.consilium.report.Format;
import dev.consilium.report.Report;
import dev.consilium.support.InputException;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code consult export}. */
@Command(name = "export", description = "Write a report of a run, a room or a whole session.")
final class ExportCommand implements Runnable {
  @Parameters(paramLabel = "ID", description = "A run's or room's id, or a session's id or name.")
  String id = "";

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description =
          "brief, markdown, html, adr or json (default: by the file's ending, or markdown).")
  @Nullable Format format;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "PATH",
      description = "A file, or a folder/ to add one to (default: standard output).")
  @Nullable Path output;

  @Spec @Nullable CommandSpec spec;

  @Option(
      names = "--full",
      description = "Include every change, finding, analysis, review and vote in full.")
  boolean full;

  @Option(names = "--images", description = "Copy attached images beside a Markdown file.")
  boolean images;

  private final Invocation invocation;

  ExportCommand(Invocation invocation) {
    this.invocation = invocation;
  }

  @Override
  public void run() {
    Report report = invocation.consilium().report(id).full(full).images(images);
    Terminal terminal = invocation.terminal();
    Format form = format != null ? format : Format.ofFile(String.valueOf(output));
    if (output != null) {
      terminal.tell(
          "Saved "
              + (isFolder(output, form)
                  ? report.saveIn(output, null, form)
                  : report.saveAs(output, form)));
    } else if (images) {
      throw new InputException(
          "--images copies files beside the report: say where that goes with -o.");
    } else if (form == Format.BRIEF || form == Format.MARKDOWN) {
      terminal.show(report.text(form));
    } else {
      terminal.print(report.text(form));
    }
    // A report says that a cap cut something short, but not which flag raises it.
    FixText.of(report).ifPresent(terminal::tell);
  }

  /** Records are kept by the folder, so for one a new name with no ending is a folder's. */
  private boolean isFolder(Path path, Format form) {
    // A path forgets the slash that it was typed with.
    String typed = requireNonNull(spec).findOption("-o").originalStringValues().getLast();
    return Files.isDirectory(path)
        || typed.replace(File.separatorChar, '/').matches("(?s).*/\\.?")
        || (form == Format.ADR
            && !Files.exists(path)
            && !String.valueOf(path.getFileName()).matches("(?s).+\\.\\p{Alpha}{2,}"));
  }
}
