package io.hdstore.application.load;

import java.util.List;

/** Turns a file's records into a dataset's rows. Any thread may use it. */
interface Converter {
  Conversion.Result convert(SourceRows source, List<Cells> columns);
}
