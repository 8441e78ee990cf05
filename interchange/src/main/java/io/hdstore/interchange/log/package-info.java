/** What libraries may write to the log. */
@NullMarked
package io.hdstore.interchange.log;

import org.jspecify.annotations.NullMarked;
