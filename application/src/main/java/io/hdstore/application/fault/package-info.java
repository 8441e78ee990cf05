/** Plain words for failures that were not written for users. */
@NullMarked
package io.hdstore.application.fault;

import org.jspecify.annotations.NullMarked;
