package dev.consilium.cli;

import dev.consilium.report.Format;
import dev.consilium.report.Report;
import dev.consilium.support.InputException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code consult export}. */
@Command(name = "export", description = "Write a report of a run, a room or a whole session.")
final class ExportCommand implements Runnable {
  @Parameters(paramLabel = "ID", description = "A run's or room's id, or a session's id or name.")
  String id = "";

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "markdown, html, adr or json (default: by the file's ending, or markdown).")
  @Nullable Format format;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "PATH",
      description = "A file, or a folder to add one to (default: standard output).")
  @Nullable Path output;

  @Option(names = "--full", description = "Include every analysis, review, amendment and vote.")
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
              + (Files.isDirectory(output)
                  ? report.saveIn(output, null, form)
                  : report.saveAs(output, form)));
    } else if (images) {
      throw new InputException(
          "--images copies files beside the report: say where that goes with -o.");
    } else if (form == Format.JSON) {
      terminal.print(report.json());
    } else {
      terminal.print(report.text(form));
    }
  }
}
