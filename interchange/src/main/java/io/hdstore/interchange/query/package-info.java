/** The query that an SDK client sends, its JSON form, and the scan that it means. */
@NullMarked
package io.hdstore.interchange.query;

import org.jspecify.annotations.NullMarked;
