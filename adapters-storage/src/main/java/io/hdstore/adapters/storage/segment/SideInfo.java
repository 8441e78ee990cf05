package io.hdstore.adapters.storage.segment;

import io.hdstore.domain.schema.IndexSettings;

/**
 * What the catalog knows about a segment's side file.
 *
 * @param id names the file: at first the segment's own ID, and a new one after each indexing
 * @param settings those that it was made with
 */
public record SideInfo(long id, long bytes, IndexSettings settings) {}
