package io.hdstore.domain.query;

/**
 * What all the scans of one statement share.
 *
 * @param memoryBudget the bytes that one scan may hold for groups or sorting
 * @param useSummaries false makes aggregates read rows, which changes only their speed
 */
public record QueryContext(QueryLifecycle lifecycle, long memoryBudget, boolean useSummaries) {}
