package io.hdstore.bootstrap;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One console on a data folder, as someone at a terminal sees it. */
class ShellTerminalTest {
  private static final String WIDE = "日本語のテキスト".repeat(3);

  @TempDir static Path scratch;
  private static Path data;
  private static Tmux terminal;

  @BeforeAll
  static void open() throws Exception {
    data = scratch.resolve("data");
    Files.writeString(
        scratch.resolve("my notes.csv"),
        "time,host,note\n1700000000,10.0.0.1,a\033]2;taken\007\033[2Jb\n1700000001,2001:db8::1,"
            + WIDE);
    terminal = new Tmux(scratch, "--data", data.toString());
    assertThat(terminal.enter("load notes 'my notes.csv'")).contains("Loaded 2 records");
  }

  @AfterAll
  static void controlDLeaves() throws Exception {
    if (terminal != null) {
      try (Tmux open = terminal) {
        open.press("C-d");
        open.awaitScreen(".*status 0");
      }
    }
  }

  @Test
  void aStatementRunsAtItsSemicolonAndComesBackWhole() throws Exception {
    terminal.begin("SELECT 'a;");
    terminal.press("Enter");
    terminal.type("b!!\\' AS text;");
    terminal.press("Enter");

    assertThat(terminal.awaitPrompt())
        .contains("    ...> b!!", "\na;\\nb!!\\\n")
        .containsPattern("\\(1 row, [0-9.]+ m?s\\)");
    terminal.press("C-l", "Up");
    terminal.awaitScreen("hdstore> SELECT 'a;\n    ...> b!!.' AS text;");
    terminal.press("C-c");
    assertThat(terminal.awaitPrompt()).doesNotContain("row");
  }

  @Test
  void tabCompletesCommandsKeywordsDatasetsAndFields() throws Exception {
    terminal.begin("desc\tno\t--js\t");
    terminal.awaitScreen("hdstore> describe notes --json");
    terminal.press("C-u");
    terminal.begin("sel\tn.ho\tFRO\tno\t");
    terminal.awaitScreen("hdstore> select n.host FROM notes");
    terminal.press("C-u");
  }

  @Test
  void aStoredEscapeSequenceIsShownAndNotObeyed() throws Exception {
    assertThat(terminal.enter("SELECT note FROM notes;"))
        .contains("SELECT note", "a\\u001b]2;taken\\u0007\\u001b[2Jb");
    assertThat(terminal.tmux("display-message", "-p", "#{pane_title}")).doesNotContain("taken");
  }

  @Test
  void aNarrowWindowWrapsTextAndThenShowsRecords() throws Exception {
    terminal.tmux("resize-window", "-x", "40");
    try {
      assertThat(terminal.enter("SELECT host, note FROM notes WHERE time > 1700000000;"))
          .contains("2001:db8::1 | " + WIDE.substring(0, 13) + "\n            | ");
      assertThat(terminal.enter("SELECT * FROM notes WHERE time > 1700000000;"))
          .contains("-[ 1 ]-\ntime | 1700000001\nhost | 2001:db8::1\nnote | ");
    } finally {
      terminal.tmux("resize-window", "-x", "80");
    }
  }

  @Test
  void anEndlessAnswerIsCutAndSaysSo() throws Exception {
    assertThat(terminal.enter("SELECT * FROM range(101);")).contains("(first 100 rows of 101, ");
    assertThat(terminal.enter("SELECT * FROM range(1000000000000);"))
        .contains("\n   99\n(first 100 rows of more than ");
  }

  @Test
  void controlCCancelsAQueryOnTheFolderAndOnAServiceThatStartedMeanwhile() throws Exception {
    terminal.enter("SET application_name = 'kept';");
    terminal.begin("SELECT 'before' AS mark; " + Fixtures.ENDLESS + "; SELECT 'after';");
    terminal.press("Enter");
    terminal.awaitScreen(".*\\(1 row.*");
    terminal.press("C-c");
    assertThat(terminal.awaitPrompt()).contains("Stopped").doesNotContain("\nafter");

    try (Program _ = Program.serve(scratch, data)) {
      terminal.begin(Fixtures.ENDLESS + ";");
      terminal.press("Enter");
      awaitRunning(true);
      terminal.press("C-c");
      assertThat(terminal.awaitPrompt()).contains("Stopped");
      awaitRunning(false);
      assertThat(terminal.enter("SHOW application_name;")).contains("\nkept\n");
    }
  }

  @Test
  void controlCCancelsALoad() throws Exception {
    assertThat(new ProcessBuilder("mkfifo", scratch + "/pipe").start().waitFor()).isZero();
    terminal.begin("load piped pipe");
    terminal.press("Enter");
    try (var _ = Files.newOutputStream(scratch.resolve("pipe"))) {
      terminal.press("C-c");
      assertThat(terminal.awaitPrompt()).contains("Stopped");
    }
    assertThat(terminal.enter("datasets")).contains("notes").doesNotContain("piped");
  }

  @Test
  void theHistoryIsPrivateAndHoldsNoSecret() throws Exception {
    terminal.begin("user add ann");
    for (String prompt : new String[] {"Password:", "Again:"}) {
      terminal.press("Enter");
      terminal.awaitScreen(".*" + prompt);
      terminal.type("sesame-street");
    }
    terminal.press("Enter");
    assertThat(terminal.awaitPrompt()).contains("Added the user").doesNotContain("sesame");
    String token = terminal.enter("user token ann").lines().toList().get(1);
    terminal.enter("user revoke " + token);
    terminal.enter("user add bob sesame-street");
    terminal.enter("datasets --url http://ann:sesame@127.0.0.1:1");
    terminal.enter("user remove ann");

    Path history = scratch.resolve("state/hdstore/history");
    assertThat(Files.readString(history))
        .contains("user add ann", "user token ann", "user remove ann")
        .doesNotContain("sesame", token);
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(history)))
        .isEqualTo("rw-------");
  }

  private static void awaitRunning(boolean running) {
    await()
        .atMost(Duration.ofMinutes(1))
        .until(() -> Outcome.of("queries", "--data", data).out().contains("hash(i)") == running);
  }
}
