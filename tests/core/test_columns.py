"""What the kernels assume of NumPy's records."""

import numpy as np

from tumble.core.column import COLUMNS
from tumble.physics import records
from tumble.world.builtin import KINDS


def test_no_field_that_kernels_read_is_hidden_by_an_attribute_of_a_record():
    assert KINDS["edges"] in COLUMNS
    dtypes = [column.dtype for column in COLUMNS] + [v for v in vars(records).values() if isinstance(v, np.dtype)]
    # Particles' `size` and a layer's `flat` are read by subscript for this reason.
    assert {name for dtype in dtypes for name in dtype.names if hasattr(np.record, name)} <= {"flat", "size"}
