version: v2
modules:
  - path: proto
lint:
  use:
    - STANDARD
  except:
    - PACKAGE_DIRECTORY_MATCH # the file is proto/funjai.proto
    - SERVICE_SUFFIX # the service is funjai.v1.Funjai
