"""Opens the files that Simulate.XarrayOpensRunsAndKeptSnapshots has made, as a scientist would."""

import warnings
from pathlib import Path
from xml.etree import ElementTree

import dask.array  # noqa: F401
import h5netcdf  # noqa: F401
import h5py
import netCDF4  # noqa: F401
import numpy as np
import xarray as xr
from numpy.testing import assert_allclose

AWKWARD = "θ <&\"'>"
WEIGHTS = {"x": 1, "y": 10, "z": 100}


def check_probes(run: xr.Dataset, time: xr.DataArray) -> None:
    """Each of the probe case's values is a sum of its own coordinates."""
    assert len(run.data_vars) == 6, run
    for field in run.data_vars.values():
        assert field.attrs["units"] == "µm", field
        expected = time
        for name, coordinate in field.coords.items():
            expected = expected + WEIGHTS.get(str(name)[0], 0) * coordinate
        assert float(abs(field - expected).max()) < 1e-9, field


def check_index(index: Path, times: list[float]) -> None:
    """Every item of an XDMF file names a dataset beside it, of that size and type."""
    tree = ElementTree.parse(index)
    assert_allclose([float(time.attrib["Value"]) for time in tree.iter("Time")], times)
    assert AWKWARD in {attribute.get("Name") for attribute in tree.iter("Attribute")}
    for item in tree.iterfind(".//DataItem[@Format='HDF']"):
        name, path = str(item.text).split(":")
        assert "/" not in name
        with h5py.File(index.parent / name) as file:
            shape = [int(length) for length in item.attrib["Dimensions"].split()]
            assert [n for n in file[path].shape if n > 1] == [n for n in shape if n > 1], path
            assert file[path].dtype.itemsize == int(item.attrib["Precision"])


def check_probe_run(engine: str | None) -> None:
    run = xr.open_mfdataset("probe/*.nc", engine=engine)
    assert_allclose(run.time, [0, 0.3, 0.5, 0.8, 0.9])
    assert list(run.step.values) == [0, 3, 5, 8, 9]
    assert run.time.attrs["units"] == "s"
    assert {name: field.dims[1:] for name, field in run.data_vars.items()} == {
        AWKWARD: ("z", "y", "x"),
        "u": ("z", "y", "x_face"),
        "w": ("z_face", "y", "x"),
        "lower_w": ("z_lower_face", "y", "x"),
        "surface": ("y", "x"),
        "profile": ("z",),
    }
    assert list(run.z_face.values) == [0, 1, 4, 9, 16, 25]
    check_probes(run, run.time)


def check_probe_snapshots(engine: str | None) -> None:
    files = list(Path("kept").glob("*.h5"))
    assert files
    for path in files:
        snapshot = xr.open_dataset(path, engine=engine)
        assert snapshot.time == snapshot.attrs["time"] == snapshot.u.attrs["time"] > 0
        assert snapshot.surface.dims == ("z_layer", "y", "x")
        # Only output_fields() brings the probes up to date.
        check_probes(snapshot, 0 * snapshot.time)
        check_index(path.with_suffix(".xmf"), [float(snapshot.time)])


def check_ocean(engine: str | None) -> None:
    ocean = xr.open_dataset("ocean/output-000001.nc", engine=engine)
    assert ocean["T"].dims == ("time", "depth", "latitude", "longitude")
    assert ocean.u.dims[-1] == "longitude_face" and ocean.v.dims[-2] == "latitude_face"
    assert ocean.eta.dims == ("time", "latitude", "longitude") and ocean.eta.dtype == np.float32
    assert_allclose(ocean.longitude, np.arange(7.5, 360, 15))
    assert_allclose(ocean.latitude_face, np.arange(-75, 75, 12.5))
    assert ocean.depth.attrs["positive"] == "down" and (np.diff(ocean.depth, 2) > 0).all()
    # The state that it starts from, by the file's coordinates.
    start = xr.open_dataset("ocean/output-000000.nc", engine=engine)
    north = np.radians(start.latitude) + 0.03 * np.sin(5 * np.radians(start.longitude))
    expected = 2 + (3 + 23 * np.cos(north) ** 2) * np.exp(-start.depth / 700)
    assert float(abs(start["T"] - expected).where(start["T"] != 0).max()) < 1e-5


def check_tripolar_ocean(engine: str | None) -> None:
    start, end = (xr.open_dataset(f"arctic/output-00000{n}.nc", engine=engine) for n in (0, 1))
    assert start["T"].dims == ("time", "depth", "nominal_latitude", "nominal_longitude")
    assert {"longitude", "latitude"} <= set(start["T"].coords)
    north = np.radians(start.latitude) + 0.03 * np.sin(5 * np.radians(start.longitude))
    expected = 2 + (3 + 23 * np.cos(north) ** 2) * np.exp(-start.depth / 700)
    assert float(abs(start["T"] - expected).where(start["T"] != 0).max()) < 1e-12
    assert_allclose(start.cell_area.sum(), 2 * np.pi * 6.371e6**2 * (1 + np.sin(np.radians(75))))
    assert abs((end.eta * end.cell_area).sum() / (abs(end.eta) * end.cell_area).sum()) < 1e-12
    on_the_fold = end.v.sel(nominal_latitude_face=90, method="nearest").values
    assert on_the_fold.any() and (on_the_fold == -on_the_fold[..., ::-1]).all()


def check_vortex(engine: str | None) -> None:
    flow = xr.open_dataset("vortex/output-000000.nc", engine=engine)
    u = np.sin(flow.x_face) * np.cos(flow.y) * np.cos(flow.z)
    v = -np.cos(flow.x) * np.sin(flow.y_face) * np.cos(flow.z)
    assert (flow.u - u).ndim == (flow.v - v).ndim == 4
    assert float(abs(flow.u - u).max()) < 1e-12 and float(abs(flow.v - v).max()) < 1e-12
    # A solver that was held to its one timed iteration would leave a divergence.
    flow = xr.open_dataset("vortex/output-000001.nc", engine=engine).squeeze("time")
    along = [flow.w.values, flow.v.values, flow.u.values]
    assert abs(sum(np.roll(along[i], -1, i) - along[i] for i in range(3))).max() < 1e-7


def check_water_budget(folder: str) -> None:
    run = xr.open_mfdataset(f"{folder}/*.nc")
    assert list(run.time.values) == [0, 100, 200]
    assert run.w.dims == ("time", "z_face", "y", "x") and run.rain.attrs["units"] == "kg kg-1"
    airborne = (run.rho * (run.vapour_and_cloud + run.rain + run.snow)).sum("z") * 500
    total = (airborne + run.fallen).mean(["x", "y"]).values
    assert float(run.fallen[-1].mean()) > 1e-3
    assert_allclose(total, total[0], rtol=1e-13)


warnings.simplefilter("error")
warnings.simplefilter("ignore", DeprecationWarning)
for chosen in (None, "h5netcdf"):
    check_probe_run(chosen)
    check_probe_snapshots(chosen)
    check_ocean(chosen)
    check_tripolar_ocean(chosen)
    check_vortex(chosen)
    assert xr.open_mfdataset("flat/*.nc", engine=chosen).u.dims == ("time", "y", "x")
check_water_budget("anelastic")
check_water_budget("compressible")
check_index(Path("probe/output.xmf"), [0, 0.3, 0.5, 0.8, 0.9])
