// `study` for a caller that reads many files of one project.
#pragma once

#include "impasto/study.h"
#include "unity_project.h"

namespace impasto {

Study study(const std::filesystem::path& input, const StudyOptions& options,
            const RendererSource& renderer, AssetIndex& index);

/// The value of `--frames`; empty if there are none.
std::string frames_argument(const FrameTimes& frames);

/// The options that choose a frame, as they are typed in a shell. Each has a space before it.
std::string frame_arguments(const StudyOptions& options);

}  // namespace impasto
