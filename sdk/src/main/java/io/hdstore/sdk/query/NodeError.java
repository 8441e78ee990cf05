package io.hdstore.sdk.query;

/**
 * Why a partial result lacks records.
 *
 * @param node the storage node that failed while it sent, or the cluster that did not answer
 */
public record NodeError(String node, String message) {}
