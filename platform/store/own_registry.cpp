#include "platform/store/own_registry.hpp"

#include <algorithm>

#include "platform/posix/environment.hpp"
#include "platform/store/policy_files.hpp"

namespace offstage::store {
namespace {

/// An agent that could upload a secret's file would not need to type the secret.
void reserve_file(const std::string& file, OwnParts& own) {
  if (!file.empty()) own.paths.push_back(real_path(posix::current_environment().expanded(file)));
}

}  // namespace

OwnRegistry::OwnRegistry(const posix::Places& places)
    : own_{.paths = {real_path(places.config_file), real_path(places.state), real_path(places.runtime)},
           .open_paths = {real_path(places.downloads())}} {}

SettingsSource OwnRegistry::added_to(SettingsSource source) {
  return [self = shared_from_this(), source = std::move(source)]() -> Result<SharedSettings> {
    TRY(SharedSettings plain, source());
    const std::scoped_lock lock{self->mutex_};
    if (plain != self->plain_) {
      auto whole = std::make_shared<Settings>(*plain);
      whole->own = self->own_;
      reserve_file(plain->model.key_file, whole->own);
      for (const auto& [name, secret] : plain->secrets) reserve_file(secret.file, whole->own);
      self->whole_ = std::move(whole);
      self->plain_ = std::move(plain);
    }
    return self->whole_;
  };
}

OwnRegistry::Reservation OwnRegistry::reserve(std::vector<int> OwnParts::* list, int number) {
  const std::scoped_lock lock{mutex_};
  (own_.*list).push_back(number);
  plain_ = nullptr;
  return {nullptr, [self = shared_from_this(), list, number](void* /*nothing*/) {
            const std::scoped_lock ending{self->mutex_};
            std::vector<int>& numbers = self->own_.*list;
            numbers.erase(std::ranges::find(numbers, number));
            self->plain_ = nullptr;
          }};
}

}  // namespace offstage::store
