package io.hdstore.application.load;

import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;

/** What a time in a file says of its zone. */
public enum Zoning {
  /** It has a zone, or counts from 1970 in UTC. */
  INSTANT,
  /** It is what a clock showed somewhere. */
  CLOCK,
  /** It is a date alone, and means the start of that day somewhere. */
  DAY;

  /** The zone that a load names. UTC+2 is refused, as it means east to some and west to others. */
  public static ZoneId zoneNamed(String name) {
    if (name.matches("Z|[+-](0\\d|1[0-4]):[0-5]\\d")) {
      return ZoneOffset.of(name);
    }
    return ZoneId.getAvailableZoneIds().stream()
        .filter(name::equalsIgnoreCase)
        .findFirst()
        .map(ZoneId::of)
        .orElseThrow(
            () ->
                new HdException(
                    ErrorCode.INVALID_REQUEST,
                    "There is no time zone "
                        + Refusal.quote(name)
                        + ". Give a name such as UTC or Europe/Oslo, or an offset such as +02:00"));
  }

  /**
   * The Unix seconds of a time.
   *
   * @param seconds its value if the zone were UTC
   */
  long unixSeconds(long seconds, ZoneId zone) {
    if (this == INSTANT) {
      return seconds;
    }
    if (zone instanceof ZoneOffset offset) {
      return seconds - offset.getTotalSeconds();
    }
    LocalDateTime local = LocalDateTime.ofEpochSecond(seconds, 0, ZoneOffset.UTC);
    if (this == DAY) {
      return local.atZone(zone).toEpochSecond();
    }
    List<ZoneOffset> offsets = zone.getRules().getValidOffsets(local);
    if (offsets.isEmpty()) {
      throw new Misfit("clocks in " + zone + " skipped that time, so the file has another zone");
    }
    if (offsets.size() > 1) {
      throw new Misfit(
          "clocks in %s showed that time twice, at %s and at %s; save times in UTC or with offsets"
              .formatted(zone, offsets.getFirst(), offsets.getLast()));
    }
    return seconds - offsets.getFirst().getTotalSeconds();
  }
}
