/** Changes to a dataset that exists: more fields and labels, deletes, and retention. */
@NullMarked
package io.hdstore.application.dataset;

import org.jspecify.annotations.NullMarked;
