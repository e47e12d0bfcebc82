include("${CMAKE_CURRENT_LIST_DIR}/gpumathTargets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/GpumathGenerate.cmake")
