package io.hdstore.application.activity;

import io.hdstore.application.proxy.Identity;
import java.time.Duration;
import java.time.Instant;

/**
 * A statement that has begun and not ended.
 *
 * @param id unique while the process lives
 */
public record RunningQuery(
    long id, Identity identity, String door, String statement, Instant started, Duration elapsed) {}
