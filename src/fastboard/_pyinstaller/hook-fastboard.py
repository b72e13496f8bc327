"""PyInstaller cannot see what compiled modules import, nor the kernels chosen at run time."""

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

hiddenimports = collect_submodules("fastboard", lambda name: "._pyinstaller" not in name)
datas = collect_data_files("fastboard", includes=["**/*.mo"]) + copy_metadata("fastboard-solver")
