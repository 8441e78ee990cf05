/** The HTTP API: queries, the catalog and uploads. */
@NullMarked
package io.hdstore.adapters.web.api;

import org.jspecify.annotations.NullMarked;
