package io.hdstore.bootstrap.command;

import io.hdstore.adapters.storage.backup.Backups;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** {@code hdstore backup}, {@code restore} and {@code verify}, which work on the files directly. */
final class BackupCommand extends HdCommand {
  private final Backups backups;
  private final Action action;

  enum Action {
    BACKUP("DIR", "Copies the data folder to DIR, also while a service runs"),
    RESTORE("DIR", "Makes a new data folder from the backup in DIR"),
    VERIFY("[DIR]", "Checks the data folder, or the backup in DIR, and names each damaged file");

    private final String usage;
    private final String description;

    Action(String usage, String description) {
      this.usage = usage;
      this.description = description;
    }

    private String word() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  BackupCommand(Environment environment, Action action) {
    super(
        environment,
        action.word(),
        action.usage,
        action.description,
        "hdstore " + action.word() + " /mnt/backups/hdstore",
        Targets.DATA);
    this.action = action;
    this.backups = new Backups(stop::check, streams::notice, () -> settings.bucket().open(false));
  }

  @Override
  void run(Invocation invocation) throws IOException {
    List<String> arguments = invocation.arguments();
    Path data = targets.folder(invocation);
    if (action == Action.VERIFY && arguments.isEmpty()) {
      verify(data);
      return;
    }
    if (arguments.size() != 1
        || (action == Action.VERIFY && invocation.option(Targets.DATA).isPresent())) {
      throw new UsageException(getName() + " needs one folder");
    }
    Path backup = Path.of(arguments.getFirst());
    switch (action) {
      case BACKUP -> {
        Backups.Copy copy = backups.backUp(data, backup);
        streams.result(
            "Backed up %s to %s: %s, of which %s was new"
                .formatted(
                    data, backup, Amounts.size(copy.bytes()), Amounts.size(copy.copiedBytes())));
      }
      case RESTORE -> {
        Backups.Copy copy = backups.restore(backup, data);
        streams.result("Restored %s to %s: %s".formatted(backup, data, Amounts.size(copy.bytes())));
      }
      case VERIFY -> verify(backup);
    }
  }

  private void verify(Path folder) throws IOException {
    Backups.Findings findings = backups.verify(folder);
    for (String damage : findings.damage()) {
      streams.result(damage);
    }
    if (!findings.damage().isEmpty()) {
      throw new HdException(
          ErrorCode.DAMAGED_FILE,
          "Found damage in %d of the %d files of %s"
              .formatted(findings.damage().size(), findings.files(), folder));
    }
    streams.result("All %d files of %s are sound".formatted(findings.files(), folder));
  }
}
