# Fails if a file in FOLDER includes a layer of core/ that the pattern ALLOWED does not name.
file(GLOB files ${FOLDER}/*.cpp ${FOLDER}/*.h)
foreach(file IN LISTS files)
    file(STRINGS ${file} includes REGEX "^#include [\"<](core|ui|app|\\.\\.)/")
    list(FILTER includes EXCLUDE REGEX "^#include .core/(${ALLOWED})/")
    foreach(include IN LISTS includes)
        message(SEND_ERROR "${file}: ${include} goes against the order of layers in core/CMakeLists.txt.")
    endforeach()
endforeach()
