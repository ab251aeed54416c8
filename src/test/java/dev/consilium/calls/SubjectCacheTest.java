package dev.consilium.calls;

import static org.assertj.core.api.Assertions.assertThat;

import dev.consilium.models.Usage;
import dev.consilium.testing.Act;
import dev.consilium.testing.Asked;
import dev.consilium.testing.Replies;
import dev.consilium.testing.WithProvider;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;

class SubjectCacheTest extends WithProvider {
  private static final String LONG = "Rename the column in two releases. ".repeat(150);

  private static boolean cachesItsSubject(Asked asked) {
    return asked.body().findParents("cache_control").stream()
        .anyMatch(block -> block.path("text").asText().matches("(?s)<(answer|solution).*"));
  }

  @Test
  void oneSignOffCachesALongAnswerAndTheOthersFollowIt() {
    provider.on("synthesis", _ -> LONG);
    AtomicInteger seenMeanwhile = new AtomicInteger();
    provider.times(
        1,
        asked -> asked.step().equals("signoff"),
        asked -> {
          LockSupport.parkNanos(400_000_000);
          seenMeanwhile.set(provider.asked("signoff").size());
          return Act.say(Replies.usual(asked));
        });

    assertThat(consult().status()).isZero();
    assertThat(seenMeanwhile).hasValue(1);
    assertThat(provider.asked("signoff")).hasSize(3).allMatch(SubjectCacheTest::cachesItsSubject);
  }

  @Test
  void aSubjectTooShortToCacheHoldsNobodyBack() {
    provider.gathers("signoff", 3);

    assertThat(consult().status()).isZero();
    assertThat(provider.asked()).noneMatch(SubjectCacheTest::cachesItsSubject);
  }

  @Test
  void aLeaderThatIsSlowToStartIsLeftBehind() {
    provider.on("synthesis", _ -> LONG);
    provider.gathers("signoff", 3);

    assertThat(consult().status()).isZero();
    assertThat(provider.asked("signoff")).filteredOn(SubjectCacheTest::cachesItsSubject).hasSize(1);
  }

  @Test
  void aCacheThatMissesIsNotWrittenToAgain() {
    provider.on("analysis", _ -> LONG);
    provider.on("synthesis", _ -> LONG);
    Usage missed = new Usage(120, 0, 100, 30, 0, false);
    provider.on(
        asked -> asked.step().matches("review|vote"),
        asked -> new Act.Say(Replies.usual(asked), Act.Ending.FINISH, missed, Duration.ZERO));

    assertThat(consult().status()).isZero();
    assertThat(provider.asked("review")).anyMatch(SubjectCacheTest::cachesItsSubject);
    assertThat(provider.asked("signoff")).hasSize(3).noneMatch(SubjectCacheTest::cachesItsSubject);
  }
}
