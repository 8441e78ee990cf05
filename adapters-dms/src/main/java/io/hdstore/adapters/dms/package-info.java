/** The DMS's API and files, and the client through which a member joins and follows it. */
@NullMarked
package io.hdstore.adapters.dms;

import org.jspecify.annotations.NullMarked;
