#include <dlfcn.h>
#include <fmt/format.h>
#include <nvrtc.h>

#include <filesystem>

#include "jit/compiler.hpp"

namespace distbench::jit {
namespace {

void check_nvrtc(nvrtcResult result) {
  if (result != NVRTC_SUCCESS) throw CompileError(nvrtcGetErrorString(result));
}

std::vector<const char*> pointers_to(const std::vector<std::string>& texts) {
  std::vector<const char*> pointers;
  pointers.reserve(texts.size());
  for (const std::string& text : texts) pointers.push_back(text.c_str());
  return pointers;
}

class Program {
 public:
  Program(const std::string& source, const Headers& headers) {
    for (const auto& [name, text] : headers) {
      names_.push_back(name);
      texts_.emplace_back(text);
    }
    check_nvrtc(nvrtcCreateProgram(&handle_, source.c_str(), "module.cu",
                                   static_cast<int>(names_.size()), pointers_to(texts_).data(),
                                   pointers_to(names_).data()));
  }
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;
  ~Program() { static_cast<void>(nvrtcDestroyProgram(&handle_)); }

  [[nodiscard]] nvrtcProgram handle() const { return handle_; }

  template <class SizeOf, class Read>
  [[nodiscard]] std::string output(SizeOf size_of, Read read) const {
    std::size_t size = 0;
    check_nvrtc(size_of(handle_, &size));
    std::string bytes(size, '\0');
    check_nvrtc(read(handle_, bytes.data()));
    return bytes;
  }

 private:
  std::vector<std::string> names_;
  std::vector<std::string> texts_;
  nvrtcProgram handle_ = nullptr;
};

class Nvrtc final : public Compiler {
 public:
  /// NVRTC does not tell its patch level, so the size of its library stands in.
  [[nodiscard]] std::string identity() const override {
    int major = 0;
    int minor = 0;
    check_nvrtc(nvrtcVersion(&major, &minor));
    std::string version = fmt::format("NVRTC {}.{}", major, minor);
    Dl_info library{};
    if (dladdr(nvrtcGetErrorString(NVRTC_SUCCESS), &library) == 0) return version;
    std::error_code error;
    const std::uintmax_t bytes = std::filesystem::file_size(library.dli_fname, error);
    return error ? version : fmt::format("{} ({} bytes)", version, bytes);
  }

  [[nodiscard]] Binary compile(const std::string& source, const std::string& expression,
                               const Headers& headers,
                               const std::vector<std::string>& options) const override {
    const Program program(source, headers);
    check_nvrtc(nvrtcAddNameExpression(program.handle(), expression.c_str()));
    const nvrtcResult result = nvrtcCompileProgram(
        program.handle(), static_cast<int>(options.size()), pointers_to(options).data());
    if (result != NVRTC_SUCCESS) {
      std::string log = program.output(nvrtcGetProgramLogSize, nvrtcGetProgramLog);
      std::erase(log, '\0');
      throw CompileError(log.empty() ? nvrtcGetErrorString(result) : log);
    }
    const char* symbol = nullptr;
    check_nvrtc(nvrtcGetLoweredName(program.handle(), expression.c_str(), &symbol));
    return {symbol, program.output(nvrtcGetCUBINSize, nvrtcGetCUBIN)};
  }
};

}  // namespace

const Compiler* nvrtc() {
  static const Nvrtc compiler;
  return &compiler;
}

}  // namespace distbench::jit
