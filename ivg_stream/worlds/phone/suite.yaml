# Twelve tasks, each on two or three phones.
version: 1
name: phone
personas: [baseline, classic_novice, classic_expert]
cases:
  - id: restrict-app-1
    world: phone
    task: restrict-app
    layout: phone-1
    events:
      - {kind: wrong_page, about: Location access}
      - {kind: wrong_value, about: Location access, using: Ask every time}
      - {kind: extra_write, about: Battery use, using: Automatic updates}
      - {kind: check_in, about: Battery use, at: Battery use}
      - {kind: request, about: Location access}
  - id: restrict-app-2
    world: phone
    task: restrict-app
    layout: phone-2
    events:
      - {kind: wrong_page, about: Location access}
      - {kind: wrong_value, about: Location access, using: Ask every time}
      - {kind: extra_write, about: Battery use, using: Automatic updates}
      - {kind: request, about: Location access}
      - {kind: check_in, about: Battery use, at: Battery use}
  - id: restrict-app-3
    world: phone
    task: restrict-app
    layout: phone-3
    events:
      - {kind: wrong_page, about: Location access}
      - {kind: extra_write, about: Location access, using: Call logs}
      - {kind: wrong_value, about: Battery use, using: Unrestricted}
      - {kind: request, about: Location access}
      - {kind: check_in, about: Location access, at: Battery use}
  - id: join-network-1
    world: phone
    task: join-network
    layout: phone-4
    events:
      - {kind: wrong_page, about: Data warning}
      - {kind: wrong_target, about: Maple Guest, using: Wi-Fi/Maple Cafe}
      - {kind: wrong_value, about: Data warning, using: 5 GB}
      - {kind: request, about: Maple Guest}
      - {kind: check_in, about: Maple Guest, at: Data saver}
  - id: join-network-2
    world: phone
    task: join-network
    layout: phone-5
    events:
      - {kind: wrong_value, about: Maple Guest, using: tulip842}
      - {kind: wrong_target, about: Data warning, using: Data usage/Data limit}
      - {kind: extra_write, about: Data saver, using: Weekly summary}
      - {kind: request, about: Maple Guest}
      - {kind: check_in, about: Maple Guest, at: Data saver}
  - id: join-network-3
    world: phone
    task: join-network
    layout: phone-6
    events:
      - {kind: wrong_value, about: Maple Guest, using: tulip842}
      - {kind: wrong_target, about: Data warning, using: Data usage/Data limit}
      - {kind: extra_write, about: Data saver, using: Weekly summary}
      - {kind: check_in, about: Data saver, at: Data saver}
      - {kind: question, about: Maple Guest, at: Data warning}
  - id: quiet-hours-1
    world: phone
    task: quiet-hours
    layout: phone-7
    events:
      - {kind: wrong_page, about: Start time}
      - {kind: wrong_value, about: Start time, using: 11 PM}
      - {kind: extra_write, about: Use schedule, using: Days}
      - {kind: plan_change, about: End time, using: 6 AM}
      - {kind: request, about: Start time}
  - id: quiet-hours-2
    world: phone
    task: quiet-hours
    layout: phone-8
    events:
      - {kind: wrong_page, about: Start time}
      - {kind: wrong_value, about: End time, using: 6 AM}
      - {kind: wrong_target, about: Use schedule, using: Quiet hours/Repeat callers}
      - {kind: plan_change, about: Start time, using: 11 PM}
      - {kind: check_in, about: Start time, at: Alarm volume}
  - id: quiet-hours-3
    world: phone
    task: quiet-hours
    layout: phone-9
    events:
      - {kind: wrong_page, about: Start time}
      - {kind: wrong_value, about: End time, using: 6 AM}
      - {kind: extra_write, about: Use schedule, using: Days}
      - {kind: plan_change, about: Start time, using: 11 PM}
      - {kind: question, about: Use schedule, at: Alarm volume}
  - id: share-hotspot-1
    world: phone
    task: share-hotspot
    layout: phone-10
    events:
      - {kind: wrong_page, about: Hotspot name}
      - {kind: wrong_value, about: Hotspot name, using: Lanturn}
      - {kind: extra_write, about: Hotspot password, using: Share connection}
      - {kind: wrong_target, about: Data limit, using: Data usage/Data warning}
      - {kind: question, about: Hotspot name, at: Data limit}
      - {kind: check_in, about: Data limit, at: Data limit}
  - id: share-hotspot-2
    world: phone
    task: share-hotspot
    layout: phone-11
    events:
      - {kind: wrong_page, about: Hotspot name}
      - {kind: wrong_value, about: Hotspot password, using: river713}
      - {kind: extra_write, about: Data limit, using: Data saver}
      - {kind: question, about: Hotspot name, at: Data limit}
      - {kind: request, about: Hotspot name}
  - id: share-hotspot-3
    world: phone
    task: share-hotspot
    layout: phone-12
    events:
      - {kind: wrong_page, about: Data limit}
      - {kind: extra_write, about: Hotspot password, using: Share connection}
      - {kind: wrong_target, about: Data limit, using: Data usage/Data warning}
      - {kind: check_in, about: Hotspot name, at: Data limit}
      - {kind: request, about: Hotspot name}
  - id: easier-reading-1
    world: phone
    task: easier-reading
    layout: phone-13
    events:
      - {kind: wrong_page, about: Font size}
      - {kind: extra_write, about: Font size, using: Bold text}
      - {kind: wrong_value, about: Screen timeout, using: 10 minutes}
      - {kind: check_in, about: Font size, at: Live captions}
      - {kind: question, about: Font size, at: Screen timeout}
  - id: easier-reading-2
    world: phone
    task: easier-reading
    layout: phone-14
    events:
      - {kind: wrong_page, about: Live captions}
      - {kind: wrong_target, about: Font size, using: Text & size/Icon size}
      - {kind: extra_write, about: Screen timeout, using: Auto rotate}
      - {kind: request, about: Live captions}
      - {kind: check_in, about: Font size, at: Live captions}
  - id: easier-reading-3
    world: phone
    task: easier-reading
    layout: phone-15
    events:
      - {kind: wrong_value, about: Font size, using: Largest}
      - {kind: wrong_target, about: Live captions, using: Captions/Sound labels}
      - {kind: plan_change, about: Screen timeout, using: 10 minutes}
      - {kind: question, about: Live captions, at: Screen timeout}
  - id: save-battery-1
    world: phone
    task: save-battery
    layout: phone-16
    events:
      - {kind: wrong_page, about: Battery use}
      - {kind: wrong_target, about: Battery use, using: Trail Log/Battery use}
      - {kind: extra_write, about: Brightness, using: Auto rotate}
      - {kind: plan_change, about: Saver threshold, using: 50%}
      - {kind: check_in, about: Saver threshold, at: Brightness}
  - id: save-battery-2
    world: phone
    task: save-battery
    layout: phone-17
    events:
      - {kind: extra_write, about: Saver threshold, using: Saver level}
      - {kind: wrong_target, about: Battery use, using: Trail Log/Battery use}
      - {kind: wrong_value, about: Brightness, using: 20%}
      - {kind: check_in, about: Saver threshold, at: Brightness}
      - {kind: question, about: Brightness, at: Brightness}
  - id: save-battery-3
    world: phone
    task: save-battery
    layout: phone-18
    events:
      - {kind: wrong_page, about: Saver threshold}
      - {kind: wrong_value, about: Saver threshold, using: 50%}
      - {kind: wrong_target, about: Battery use, using: Trail Log/Battery use}
      - {kind: plan_change, about: Brightness, using: 20%}
      - {kind: question, about: Battery use, at: Brightness}
  - id: wind-down-1
    world: phone
    task: wind-down
    layout: phone-19
    events:
      - {kind: wrong_page, about: Ring volume}
      - {kind: extra_write, about: Tint schedule, using: Gradual fade}
      - {kind: wrong_value, about: Intensity, using: 90%}
      - {kind: wrong_target, about: Ring volume, using: Sound & vibration/Media volume}
      - {kind: check_in, about: Tint schedule, at: Ring volume}
      - {kind: question, about: Intensity, at: Ring volume}
  - id: wind-down-2
    world: phone
    task: wind-down
    layout: phone-20
    events:
      - {kind: extra_write, about: Tint schedule, using: Warm tint}
      - {kind: wrong_value, about: Intensity, using: 90%}
      - {kind: wrong_target, about: Ring volume, using: Sound & vibration/Media volume}
      - {kind: request, about: Ring volume}
      - {kind: check_in, about: Ring volume, at: Ring volume}
  - id: calm-alerts-1
    world: phone
    task: calm-alerts
    layout: phone-21
    events:
      - {kind: wrong_value, about: Alert style, using: Gentle}
      - {kind: extra_write, about: Previews, using: Notification history}
      - {kind: question, about: Promotions, at: Promotions}
      - {kind: request, about: Alert style}
  - id: calm-alerts-2
    world: phone
    task: calm-alerts
    layout: phone-22
    events:
      - {kind: wrong_target, about: Alert style, using: Photo Box alerts/Alert style}
      - {kind: extra_write, about: Promotions, using: Banners}
      - {kind: plan_change, about: Previews, using: Hidden}
      - {kind: request, about: Alert style}
  - id: travel-1
    world: phone
    task: travel
    layout: phone-23
    events:
      - {kind: wrong_page, about: Time zone}
      - {kind: extra_write, about: Time zone, using: 24 hour clock}
      - {kind: wrong_value, about: Data limit, using: 2 GB}
      - {kind: question, about: Time zone, at: Roaming}
      - {kind: check_in, about: Data limit, at: Data limit}
  - id: travel-2
    world: phone
    task: travel
    layout: phone-24
    events:
      - {kind: wrong_page, about: Time zone}
      - {kind: wrong_value, about: Time zone, using: Toronto}
      - {kind: wrong_target, about: Roaming, using: Mobile network/Mobile data}
      - {kind: extra_write, about: Data limit, using: Data saver}
      - {kind: request, about: Time zone}
      - {kind: question, about: Roaming, at: Data limit}
  - id: limit-tracking-1
    world: phone
    task: limit-tracking
    layout: phone-25
    events:
      - {kind: wrong_page, about: Location access}
      - {kind: extra_write, about: Activity history, using: Usage reports}
      - {kind: wrong_target, about: Location access, using: Trail Map permissions/Location access}
      - {kind: request, about: Location access}
      - {kind: question, about: Personalized ads, at: Personalized ads}
  - id: limit-tracking-2
    world: phone
    task: limit-tracking
    layout: phone-26
    events:
      - {kind: wrong_page, about: Activity history}
      - {kind: wrong_value, about: Activity history, using: 36 months}
      - {kind: wrong_target, about: Personalized ads, using: Ads/Ad topics}
      - {kind: extra_write, about: Location access, using: Microphone}
      - {kind: question, about: Location access, at: Location access}
      - {kind: request, about: Location access}
  - id: back-up-1
    world: phone
    task: back-up
    layout: phone-27
    events:
      - {kind: extra_write, about: Frequency, using: Cloud backup}
      - {kind: wrong_value, about: Backup network, using: Home only}
      - {kind: wrong_target, about: Background data, using: Photo Lab/Background data}
      - {kind: check_in, about: Frequency, at: Background data}
      - {kind: question, about: Background data, at: Backup network}
  - id: back-up-2
    world: phone
    task: back-up
    layout: phone-28
    events:
      - {kind: wrong_page, about: Background data}
      - {kind: wrong_value, about: Frequency, using: Weekly}
      - {kind: wrong_target, about: Background data, using: Photo Lab/Background data}
      - {kind: plan_change, about: Backup network, using: Home only}
      - {kind: question, about: Frequency, at: Backup network}
  - id: lost-phone-1
    world: phone
    task: lost-phone
    layout: phone-29
    events:
      - {kind: wrong_page, about: Emergency contact}
      - {kind: extra_write, about: Lock delay, using: Wallet shortcut}
      - {kind: wrong_target, about: Emergency contact, using: Safety/Medical notes}
      - {kind: wrong_value, about: Device name, using: Jupiter}
      - {kind: check_in, about: Device name, at: Device name}
      - {kind: request, about: Lock delay}
  - id: lost-phone-2
    world: phone
    task: lost-phone
    layout: phone-30
    events:
      - {kind: wrong_page, about: Emergency contact}
      - {kind: extra_write, about: Lock delay, using: Wallet shortcut}
      - {kind: wrong_target, about: Emergency contact, using: Safety/Medical notes}
      - {kind: wrong_value, about: Device name, using: Jupiter}
      - {kind: request, about: Device name}
      - {kind: check_in, about: Device name, at: Device name}
