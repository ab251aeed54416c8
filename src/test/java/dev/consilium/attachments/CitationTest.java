package dev.consilium.attachments;

import static org.assertj.core.api.Assertions.assertThat;

import dev.consilium.settings.Settings;
import dev.consilium.testing.Samples;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CitationTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      value = {
        "[schema.sql, line 9: \"on delete   CASCADE\"]|found at line 3",
        "[schema.sql: “orders ( id bigint”]|found at line 1",
        "[schema.sql, line 1: \"create table … cascade\"]|found at line 1",
        "[schema.sql, line 3: \"on delete restrict\"]|NOT FOUND",
        "[design.pdf, p. 1: \"kept for 70 days\"]|found on page 2",
        "[design.pdf, p. 2: \"kept for 7\"]|NOT FOUND",
        "[design.pdf, page 2: \"Replication is\"]|found on page 2",
        "[design.pdf, p. 3: \"a label in a scan\"]|cannot be checked",
        "[design.pdf, p. 2]|cannot be checked",
        "[notes.md, line 1: \"kept for 7 days in the archive\"]|found at line 1",
        "[notes.md, line 3: \"保留七天\"]|found at line 3",
        "[schema.sql:3: \"on delete cascade\"]|found at line 3",
        "[spring.jpa.ddl-auto: \"none\"]|",
        "[map.png]|cannot be checked",
        "[invented.txt, line 1: \"anything\"]|NOT FOUND",
        "[F3] and items[0] and [a link](https://example.org)|"
      })
  void eachCitationIsCheckedAgainstTheAttachedText(String text, String verdict) throws IOException {
    Attachments store =
        Samples.attachments(
            Settings.load(Map.of("CONSULT_HOME", folder.resolve("home").toString())));
    Intake intake =
        store.read(
            Files.writeString(
                folder.resolve("schema.sql"),
                "create table orders (\n  id bigint,\n  ON DELETE CASCADE\n)"),
            Files.writeString(
                folder.resolve("notes.md"), "-- kept for **7 days**\n-- in the archive\n数据保留\n七天"),
            Samples.png(folder.resolve("map.png")),
            Samples.pdf(
                folder.resolve("design.pdf"),
                "Title",
                "Repli-\ncation is kept for 70 days",
                Samples.SCANNED_PAGE));

    assertThat(new CitationChecker(intake.attachments(), store).check("As " + text + " shows."))
        .extracting(Citation::verdict)
        .containsExactlyElementsOf(Stream.ofNullable(verdict).toList());
  }

  private Citation.Check check(String name, String text, String quotation) throws IOException {
    Attachments store =
        Samples.attachments(
            Settings.load(Map.of("CONSULT_HOME", folder.resolve("home").toString())));
    Path file = folder.resolve(name);
    Intake intake =
        store.read(name.endsWith(".pdf") ? Samples.pdf(file, text) : Files.writeString(file, text));
    return new CitationChecker(intake.attachments(), store)
        .check("[" + name + ": \"" + quotation + "\"]")
        .getFirst()
        .check();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      value = {
        "The change is irreversible.|reversible|false",
        "Writes are non-blocking here.|blocking here|false",
        "The job can't be retried.|The job can|false",
        "Set is_not_null first.|null first|false",
        "It waits 2.5 minutes.|5 minutes|false",
        "It waits 2,5 minutes.|5 minutes|false",
        "It waits .5 minutes.|5 minutes|false",
        "It waits 2.5 minutes.|waits 2|false",
        "It has 14,300 users.|300 users|false",
        "It has 14 300 users.|300 users|false",
        "It takes 10-20 days.|20 days|false",
        "The drift is -3 seconds.|3 seconds|false",
        "The drift is −3 seconds.|3 seconds|false",
        "The margin is -$40 a day.|$40 a day|false",
        "The timeout is 30 ms.|is 30 m|false",
        "The timeout is 30ms.|timeout is 30|false",
        "The error rate is 4%.|rate is 4|false",
        "It reads 80 MB/s.|reads 80 MB|false",
        "It costs 3 million.|It costs 3|false",
        "Sleep 5*60 here.|Sleep 560|false",
        "A lock is never taken.|A lock is ... taken|false",
        "A lock isn't ever taken.|A lock … taken|false",
        "Ein Index ist nicht nötig.|Index ist … nötig|false",
        "The cache is cold. The disk is full.|The cache is ... full|false",
        "此操作不安全，请勿执行。|安全，请勿执行|false",
        "复制延迟为十五秒。|五秒。|false",
        "复制延迟为0.5秒。|5秒。|false",
        "索引不是必需的。|索引…必需的|false",
        "缓存是冷的。磁盘已满。|缓存是…已满|false",
        "この変更は安全ではない。|この変更は安全|false",
        "The deploy failed to complete on time.|The deploy ... complete on time|false",
        "The deploy almost completed.|The deploy ... completed|false",
        "The deploy failed for the third time to complete.|The deploy ... complete|false",
        "if (user != null) grant();|if (user ... null)|false",
        "部署差点完成。|部署…完成|false",
        "A is stateless and service B is safe.|A is ... safe|false",
        "A is stateless and service B is safe.|A ... is safe|false",
        "Node A holds the data; node B may be wiped.|Node A ... may be wiped|false",
        "Throughput is 10^6 rows.|Throughput is 10|false",
        "Throughput is 10^6 rows.|6 rows|false",
        "Throughput is 10**6 rows.|106 rows|false",
        "Throughput is 10<sup>6</sup> rows.|Throughput is 10|false",
        "Throughput is 3 × 10^6 rows.|Throughput is 3|false",
        "The odds are 10^-6 a day.|odds are 10|false",
        "The odds are 1e-6 a day.|6 a day|false",
        "It grows by 10² GB.|102 GB|false",
        "It grows by 10² GB.|grows by 10|false",
        "It takes 1½ days.|takes 11|false",
        "It grows by 10² GB.|10² GB|true",
        "It grows by 10² GB.|10^2 GB|true",
        "The hall has 40 m² of racks.|40 m2|true",
        "The lock (on orders) is brief.|The lock ... is brief|true",
        "The lock, however, is brief.|The lock, ... is brief|true",
        "The lock on the orders table is brief.|The lock ... is brief|true",
        "It is unsafe now, and safe later.|safe later|true",
        "It waits 2.5 minutes, or 5 minutes at night.|5 minutes|true",
        "It has 14,300 users.|has 14,300|true",
        "The drift is −3 seconds.|-3 seconds|true",
        "The lag—3 seconds—is fine.|3 seconds|true",
        "HTTP/1.1 200 OK|200 OK|true",
        "<ttl>30 days</ttl>|30 days|true",
        "Rows are _kept for ever_ here.|kept for ever here|true",
        "The table's owner left.|The table|true",
        "The lock, e.g. on orders, is brief.|The lock [...] is brief|true",
        "id bigint not null references carts|id bigint ... references carts|true",
        "It is slow. It is not cheap. It works.|It is slow. ... It works.|true",
        "Call log(...args) twice.|log(...args)|true",
        "Open logs\\today.txt now.|today.txt|true",
        "订单数据保留 30 天后删除。|保留30天|true",
        "使用Redis缓存订单数据。|Redis缓存|true",
        "订单数据在每个区域保留七天。|订单数据…保留七天|true",
        "注文テーブルを分割する。|テーブルを分割|true",
        "주문 테이블을 분할한다.|주문 테이블|true",
        "ควรแบ่งตารางคำสั่งซื้อ|แบ่งตาราง|true"
      })
  void aQuotationMayBeCutOnlyWhereItKeepsItsMeaning(String text, String quotation, boolean found)
      throws IOException {
    assertThat(check("facts.md", text, quotation))
        .isEqualTo(found ? Citation.Check.FOUND : Citation.Check.NOT_FOUND);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "a.md;- Service A is stateless¶- Service B is safe to restart;Service A is ... safe to restart;false",
        "a.md;* node A holds the data¶* node B may be wiped;node A ... may be wiped;false",
        "a.md;1) node A holds the data¶2) node B may be wiped;node A ... may be wiped;false",
        "a.md;| node A | holds the data |¶| node B | may be wiped |;node A ... may be wiped;false",
        "a.md;node A holds the data¶¶node B may be wiped;node A ... may be wiped;false",
        "a.md;- 服务甲保存全部数据¶- 服务乙可以重启;服务甲…可以重启;false",
        "a.txt;Node A holds the data¶Node B may be wiped;Node A ... may be wiped;false",
        "a.log;10:01 job A ran for hours¶10:02 job B failed;job A ... failed;false",
        "a.yaml;first: holds the data¶second: may be wiped;first: ... may be wiped;false",
        "a.csv;carts,eu,hot,keep¶orders,us,cold,drop;carts ... drop;false",
        "a.pdf;Node A holds the data¶Node B may be wiped;Node A ... may be wiped;false",
        "a.md;- A is cold¶- B is warm¶- C is hot;A is cold ... C is hot;true",
        "a.md;- The lock on the¶  orders table is brief;The lock ... is brief;true",
        "a.pdf;The lock on the¶orders table is brief;The lock ... is brief;true"
      })
  void anEllipsisJoinsNoHalvesOfItemsRowsOrLines(
      String name, String lines, String quotation, boolean found) throws IOException {
    assertThat(check(name, lines.replace('¶', '\n'), quotation))
        .isEqualTo(found ? Citation.Check.FOUND : Citation.Check.NOT_FOUND);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "3|  id bigint;found at line 3",
        "5|id bigint;found at line 5",
        "1|create table t ( 2| 3|  id bigint;found at line 1",
        "table t (\\n2|\\n3|  id bigint;found at line 1",
        "4|7|300 rows;found at line 4",
        "7|300 rows;found at line 4",
        "8|300 rows;NOT FOUND",
        "3|id uuid;NOT FOUND",
        "123|;NOT FOUND"
      })
  void aQuotationMayCarryItsOwnLineNumbers(String quotation, String verdict) throws IOException {
    Attachments store =
        Samples.attachments(
            Settings.load(Map.of("CONSULT_HOME", folder.resolve("home").toString())));
    Intake intake =
        store.read(
            Files.writeString(
                folder.resolve("t.sql"),
                "create table t (\r\n\r  id bigint\n7|300 rows\nid bigint"));

    assertThat(
            new CitationChecker(intake.attachments(), store)
                .check("[t.sql: \"" + quotation + "\"]"))
        .extracting(Citation::verdict)
        .containsExactly(verdict);
  }

  @Test
  @Timeout(20)
  void aLongTextOfNearMissesIsCheckedInTime() throws IOException {
    assertThat(check("t.log", "job is not done\n".repeat(5_000), "job ... done"))
        .isEqualTo(Citation.Check.NOT_FOUND);
  }

  @Test
  void neighbouringCellsAndLinesAreNotOneNumber() throws IOException {
    String table = "id,rows,name\n7,300,carts\n8,\"1,450\",orders";

    assertThat(check("t.csv", table, "300,carts")).isEqualTo(Citation.Check.FOUND);
    assertThat(check("t.csv", table, "450")).isEqualTo(Citation.Check.NOT_FOUND);
    assertThat(check("t.log", "step 7\n300 rows", "300 rows")).isEqualTo(Citation.Check.FOUND);
    assertThat(check("t.log", "at step 7\n300 rows", "step 7")).isEqualTo(Citation.Check.FOUND);
  }
}
