import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.mark.parametrize(
    ("ci", "status", "summary"), [("", 0, "3 skipped"), ("true", 1, "1 failed, 2 errors")]
)
def test_what_a_machine_lacks_is_skipped_with_a_reason_except_in_ci(tmp_path, ci, status, summary):
    shutil.copy(Path(__file__).with_name("conftest.py"), tmp_path)
    (tmp_path / "test_module.py").write_bytes(b"import pytest; pytest.importorskip('no_such_module')")
    (tmp_path / "test_fixture.py").write_bytes(b"def test_it(shared): pass")
    (tmp_path / "test_body.py").write_bytes(b"import pytest\ndef test_it(): pytest.skip('no camera')")
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "-ra", "--continue-on-collection-errors"],
        cwd=tmp_path,
        env=os.environ | {"CI": ci, "TANTEO_SHARED": str(tmp_path), "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"},
        capture_output=True,
        text=True,
    )
    assert done.returncode == status
    assert summary in done.stdout
    assert "set TANTEO_SHARED" in done.stdout
