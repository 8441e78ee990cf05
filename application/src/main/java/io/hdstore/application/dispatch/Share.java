package io.hdstore.application.dispatch;

import io.hdstore.domain.batch.FilterVerdict;

/**
 * One storage node's part of a scan, which it has offered at the return address.
 *
 * @param rowBound at least as many rows as the part has
 * @param verdict the exclusions that still hold for this node's snapshot
 */
public record Share(String node, long rowBound, FilterVerdict verdict) {}
