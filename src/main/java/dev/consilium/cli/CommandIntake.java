package dev.consilium.cli;

import dev.consilium.attachments.Attachments;
import dev.consilium.attachments.Intake;
import dev.consilium.attachments.PasswordNeeded;
import dev.consilium.support.InputException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Reads what a command is given to attach: files, folders, pipes and standard input. */
final class CommandIntake {
  /** One byte over the limit is enough to refuse a pipe that never ends. */
  private static final int MOST_READ = Attachments.MOST_BYTES + 1;

  private final Terminal terminal;
  private final Attachments store;

  CommandIntake(Invocation invocation) {
    terminal = invocation.terminal();
    store = invocation.consilium().attachments();
  }

  /** {@code inputTaken} says that standard input has been read as the problem. */
  List<Intake> read(List<Path> paths, boolean inputTaken) throws IOException, InterruptedException {
    List<Path> files = new ArrayList<>();
    List<Path> pipes = new ArrayList<>();
    boolean inputNamed = false;
    for (Path path : paths) {
      if (path.toString().equals(StandardInput.DASH) || path.equals(StandardInput.PATH)) {
        inputNamed = true;
      } else if (!Files.exists(path)) {
        throw new InputException(path + " does not exist: check the path.");
      } else {
        (Files.readAttributes(path, BasicFileAttributes.class).isOther() ? pipes : files).add(path);
      }
    }
    if (inputNamed && inputTaken) {
      throw new InputException(
          "Standard input can be read only once: give - to either -p or -a, not both.");
    }
    List<Intake> read = new ArrayList<>();
    if (!files.isEmpty()) {
      read.add(unlocked(password -> readFiles(files, password), ""));
    }
    for (Path pipe : pipes) {
      read.add(readPipe(pipe));
    }
    if (inputNamed) {
      read.add(readInput(terminal.in().readNBytes(MOST_READ)));
    } else if (!inputTaken) {
      StandardInput.offered(terminal, MOST_READ).map(this::readInput).ifPresent(read::add);
    }
    return read;
  }

  private Intake readFiles(List<Path> files, String password) {
    boolean live = terminal.isLive();
    return store.read(
        files,
        password,
        name -> {
          if (live) {
            terminal.status("Reading " + name);
          }
        });
  }

  private Intake readPipe(Path pipe) {
    // A shell calls <(...) by a number.
    String name = ("" + pipe.getFileName()).replaceFirst("^\\d+$", "pipe");
    store.requireSendable(name, pipe);
    try (InputStream in = Files.newInputStream(pipe)) {
      return readBytes(name, in.readNBytes(MOST_READ));
    } catch (IOException e) {
      throw new InputException(name + " could not be read (" + e.getMessage() + ").", e);
    }
  }

  private Intake readInput(byte[] content) {
    store.requireSendable(Attachments.PIPED, StandardInput.PATH);
    return readBytes(Attachments.PIPED, content);
  }

  private Intake readBytes(String name, byte[] content) {
    return unlocked(password -> store.read(name, content, password), "");
  }

  private Intake unlocked(Function<String, Intake> read, String password) {
    try {
      return read.apply(password);
    } catch (PasswordNeeded e) {
      terminal.clearStatus();
      return unlocked(
          read,
          terminal
              .askSecret("Password for " + e.name() + ": ")
              .filter(typed -> !typed.isEmpty())
              .orElseThrow(() -> e));
    }
  }
}
